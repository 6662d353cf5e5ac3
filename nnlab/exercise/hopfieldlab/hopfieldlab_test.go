package hopfieldlab_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/hopfieldlab"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestSmallNets(t *testing.T) {
	net := check.ThreeNeurons()
	start, left, right := check.Start(), pattern.Of(1, 1, -1), pattern.Of(-1, 1, 1)
	pair := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}, {1, 0}})
	testkit.Right(t, check.Inputs(net, start, []float64{-3, 2, -3}), check.Endings(net, start, []pattern.Pattern{right, left}),
		check.OwnNet(net, hopfield.Store(hopfield.Lab, start)), check.Symmetric(pair), check.Settles("No", "yes", false))
	testkit.Blank(t, check.Inputs(net, start, nnlab.Todo), check.Settles(false, true, nnlab.Todo))
	testkit.Wrong(t, "neuron 3", check.Inputs(net, start, []int{-3, 2, 3}))
	testkit.Wrong(t, "each of the 3", check.Inputs(net, start, []int{-3}))
	testkit.Wrong(t, "so can something else", check.Endings(net, start, []pattern.Pattern{left}))
	testkit.Wrong(t, "number 3 in your list is not stable", check.Endings(net, start, []pattern.Pattern{left, right, left.Inverse()}))
	testkit.Wrong(t, "the example", check.OwnNet(net, net))
	testkit.Wrong(t, "neurons", check.OwnNet(net, pair), check.Symmetric(net))
	testkit.Wrong(t, "At least one", check.Settles(false, true, true), check.Settles(true, true, false), check.Settles(false, false, false))
}

func TestStoring(t *testing.T) {
	p1 := pattern.AllOn(10, 10)
	p2, outer := p1.Inverse(), matrix.Outer(p1, p1)
	testkit.Right(t, check.Hebb("3.2", outer.Minus(matrix.Identity(100)).Times(2), p1, p2), check.BothStable(true),
		check.WithTwoStored(p1, "P2/p1"), check.WithThreeStored("p3", " p3 "), check.AfterUnlearning("p1", "p1 or p2"))
	testkit.Blank(t, check.Hebb("3.2", matrix.Matrix(nil), p1, p2))
	testkit.Wrong(t, "diagonal is wrong: it holds 2", check.Hebb("3.2", outer.Times(2), p1, p2))
	testkit.Wrong(t, "each once", check.Hebb("3.2", outer.Minus(matrix.Identity(100)), p1, p2))
	testkit.Wrong(t, "10 × 10", check.Hebb("3.2", matrix.Identity(10), p1, p2))
	testkit.Wrong(t, "Did any neuron change", check.BothStable(false))
	testkit.Wrong(t, "does it always", check.WithTwoStored("p1", "p2"))
	testkit.Wrong(t, "From p3 the net does not end in p3", check.AfterUnlearning("p3", "p3"))
	testkit.Wrong(t, "should name one or more", check.WithThreeStored("white", 3))
}

func TestDigits(t *testing.T) {
	testkit.Right(t, check.Similarities([]int{9, 1}, []int{4, 7}, 4), check.Similarities([]int{1, 9}, []int{7, 4}, 2),
		check.OddAndEven(2, 5), check.LargestSet([]int{9, 0, 1, 2, 4, 7, 8}), check.NoiseLimit(0.15), check.NoiseLimit(0.3),
		check.Kinds("Inverse", "mixture", hopfield.Near))
	testkit.Wrong(t, "closer", check.Similarities([]int{5, 9}, []int{4, 7}, 4))
	testkit.Wrong(t, "twice", check.Similarities([]int{5, 5}, []int{4, 7}, 4), check.LargestSet([]int{0, 0, 0, 0, 0, 0, 0}))
	testkit.Wrong(t, "further apart", check.Similarities([]int{1, 9}, []int{1, 2}, 4))
	testkit.Wrong(t, "least like", check.Similarities([]int{1, 9}, []int{4, 7}, 5))
	testkit.Wrong(t, "the odd digits", check.OddAndEven(5, 5))
	testkit.Wrong(t, "a larger set", check.LargestSet([]int{0, 2, 4, 6, 8}))
	testkit.Wrong(t, "not all of its digits", check.LargestSet([]int{0, 1, 2, 3, 4, 5, 6, 7}))
	testkit.Wrong(t, "more noise", check.NoiseLimit(0))
	testkit.Wrong(t, "lose a digit", check.NoiseLimit(0.4), check.NoiseLimit(1))
	testkit.Wrong(t, "write 10% as 0.1", check.NoiseLimit(20))
	testkit.Wrong(t, "case 2", check.Kinds("inverse", "near", "near"))
}

// folderOf saves pictures as 0.png, 1.png and so on.
func folderOf(t *testing.T, digits []pattern.Pattern) check.Folder {
	t.Helper()
	folder := t.TempDir()
	for digit, p := range digits {
		picture := image.NewGray(image.Rect(0, 0, p.Columns(), p.Rows()))
		for i := range p.Active() {
			picture.Pix[i] = 255
		}
		var file bytes.Buffer
		mistake.Check(png.Encode(&file, picture))
		mistake.Check(os.WriteFile(filepath.Join(folder, fmt.Sprint(digit, ".png")), file.Bytes(), 0o666))
	}
	return check.With(folder)
}

// The rows of a Hadamard matrix do not overlap at all, so a net holds all ten.
func unrelated() (digits []pattern.Pattern) {
	for digit := range 10 {
		digits = append(digits, pattern.From(8, 8, func(i int) bool { return bits.OnesCount(uint(i&(digit+1)))%2 == 0 }))
	}
	return digits
}

func TestTheChecksFollowOtherDigits(t *testing.T) {
	digits := unrelated()
	own := folderOf(t, digits)
	testkit.Equal(t, "pixel for pixel", own.Digits(3)[0].String(), digits[3].String())
	all := own.LargestSet([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
	testkit.Right(t, own.OddAndEven(5, 5), all)
	testkit.Contains(t, all.Message, "about 9 unrelated")
	testkit.Wrong(t, "the odd digits", own.OddAndEven(2, 5))
	testkit.Wrong(t, "a larger set", own.LargestSet([]int{0, 1, 2, 4, 7, 8, 9}))
	testkit.Wrong(t, "case 3", own.Kinds("inverse", "mixture", "near"))

	// Here 0, 2 and 4 differ from each other in a pixel or two, and 7 is nearly the inverse of 3.
	digits[2], digits[4], digits[7] = digits[0].TurnOff(0), digits[0].TurnOff(0, 2, 4), digits[3].Inverse().TurnOn(0)
	own = folderOf(t, digits)
	testkit.Right(t, own.Similarities([]int{0, 2}, []int{3, 7}, 3), own.NoiseLimit(0))
	testkit.Wrong(t, "closer", own.Similarities([]int{1, 9}, []int{4, 7}, 4))
	testkit.Wrong(t, "left end", own.NoiseLimit(0.2))
}

func TestAFolderOfOddSizesOrWithAGap(t *testing.T) {
	digits := nnlab.Digits()
	digits[5] = digits[5].Fit(60, 40)
	for _, p := range folderOf(t, digits).Digits() {
		testkit.Equal(t, "size", []int{p.Rows(), p.Columns()}, []int{16, 16})
	}
	testkit.Wrong(t, "no picture of the digit 9", folderOf(t, digits[:9]).OddAndEven(2, 5))
	testkit.Wrong(t, "nowhere", check.With("nowhere").OddAndEven(2, 5))
}
