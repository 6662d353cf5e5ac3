package willshawlab_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/willshawlab"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

var (
	draw = pattern.Draw
	mine = check.XOR{A: draw("1100"), B: draw("1010"), Or: draw("1110"), Not: draw("0001"), C: draw("10"), D: draw("01")}
)

func netOf(pairs ...string) *willshaw.Net {
	net := willshaw.New(len(pairs[0]), len(pairs[1]))
	for i := 0; i < len(pairs); i += 2 {
		net.Learn(draw(pairs[i]), draw(pairs[i+1]))
	}
	return net
}

func TestFirstExercise(t *testing.T) {
	testkit.Right(t, check.FirstMatrix(draw("1001", "0000", "1001", "1001", "0000")), check.FirstOutput("1001", 100),
		check.FirstMatrix([][]int{{1, 0, 0, 1}, {0, 0, 0, 0}, {1, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 0}}), check.FirstOutput([]int{1, 0, 0, 1}, 100.0))
	testkit.Blank(t, check.FirstMatrix(nnlab.Todo), check.FirstOutput("1001", nnlab.Todo))
	testkit.Wrong(t, "Wrong cells: 2. A weight stays 0", check.FirstMatrix([]string{"1001", "1001", "1001", "1001", "0000"}))
	testkit.Wrong(t, "4 rows of 5", check.FirstMatrix(draw("10110", "00000", "00000", "10110")))
	testkit.Wrong(t, "crossed units", check.FirstOutput("1000", 50))
	testkit.Wrong(t, "percentage", check.FirstOutput("1001", 1))
	testkit.Wrong(t, "should be a pattern", check.FirstOutput(1001, 100))
}

func TestASumInPlaceOfAWeightOrAnOutputIsCrossed(t *testing.T) {
	testkit.Wrong(t, "Wrong cells: 1. A weight never goes above 1", check.Matrix("a", mine, []string{"20", "10", "10", "00"}),
		check.Matrix("a", mine, [][]int{{2, 0}, {1, 0}, {1, 0}, {0, 0}}))
	testkit.Wrong(t, "divide each sum", check.FirstOutputs(mine, "20", "20"))
	testkit.Wrong(t, "row 2 has 1 digit,", check.Matrix("a", mine, []string{"10", "1", "10", "00"}))
	testkit.Wrong(t, "has 3 units, but the net has 2 outputs", check.FirstOutputs(mine, "100", "10"))
	testkit.Right(t, check.FirstOutputs(mine, "10", draw("#.")))
	testkit.Wrong(t, "crossed", check.FirstOutputs(mine, "11", "11"))
}

// The matrix is the answer to the question before, so no output may draw it.
func ExampleOutputs() {
	nnlab.Show(check.Outputs(mine, "11", "10").Outcome)
	// Output:
	// 1 1 0 0  1 1
	// cue A    your output
	// 1 0 1 0  1 0
	// cue B    your output
	// not right yet
}

func TestPatterns(t *testing.T) {
	testkit.Right(t, check.Patterns(mine))
	testkit.Blank(t, check.Patterns(check.XOR{}), check.Matrix("a", check.XOR{}, nnlab.Todo))
	for hint, change := range map[string]func(*check.XOR){
		"all six":          func(x *check.XOR) { x.D = pattern.Pattern{} },
		"same input layer": func(x *check.XOR) { x.B = draw("10100") },
		"on in both":       func(x *check.XOR) { x.B = draw("0010") },
		"off in the other": func(x *check.XOR) { x.B = draw("1110") },
		"off in both":      func(x *check.XOR) { x.B = draw("1011") },
		"Or must":          func(x *check.XOR) { x.Or = draw("0110") },
		"Not must":         func(x *check.XOR) { x.Not = draw("0011") },
		"must differ":      func(x *check.XOR) { x.D = x.C },
	} {
		x := mine
		change(&x)
		testkit.Wrong(t, hint, check.Patterns(x), check.Matrix("a", x, "10"))
	}
}

func TestPencilWorkFollowsTheStudentsOwnPatterns(t *testing.T) {
	other := check.XOR{A: draw("01101"), B: draw("00110"), Or: draw("01111"), Not: draw("10000"), C: draw("110"), D: draw("011")}
	testkit.Right(t, check.Matrix("a", mine, draw("10", "10", "10", "00")), check.Matrix("b", mine, draw("11", "11", "11", "00")),
		check.Matrix("c", other, draw("011", "111", "111", "111", "111")), check.Outputs(mine, "11", "11"), check.Outputs(other, "111", "111"),
		check.Net(mine, netOf("1110", "11", "0001", "01")))
	testkit.Wrong(t, "never goes back", check.Matrix("b", mine, draw("01", "01", "01", "00")))
	testkit.Wrong(t, "crossed", check.Outputs(mine, "11", "10"))
	testkit.Wrong(t, "all four pairs", check.Net(mine, netOf("1110", "11")))
}

func TestSchemes(t *testing.T) {
	nested, apart := netOf("1100", "101", "1010", "011", "0001", "001"), netOf("1100", "10", "1010", "01")
	testkit.Right(t, check.Scheme(mine, "Impossible"), check.Scheme(mine, willshaw.InSeries(apart, netOf("11", "1"))),
		check.Scheme(mine, willshaw.InSeries(nested, netOf("111", "10", "001", "11"))))
	testkit.Blank(t, check.Scheme(mine, nnlab.Todo))
	testkit.Wrong(t, "A and B give different", check.Scheme(mine, willshaw.InSeries(apart, netOf("10", "1"))))
	testkit.Wrong(t, "Or gives the same", check.Scheme(mine, willshaw.InSeries(nested, netOf("111", "1"))))
	testkit.Wrong(t, "Or and Not", check.Scheme(mine, willshaw.InSeries(netOf("1100", "10", "1010", "01", "0001", "01"), netOf("11", "1"))))
	testkit.Wrong(t, "two nets", check.Scheme(mine, willshaw.InSeries(apart)), check.Scheme(mine, apart))
}

func TestLimits(t *testing.T) {
	damaged, cue := netOf("1111", "10", "1100", "01").Without(0, 0), draw("1111")
	testkit.Right(t, check.Threshold(damaged, cue, draw("10"), 0.75), check.Threshold(damaged, cue, draw("10"), 0.51))
	testkit.Wrong(t, "Too low", check.Threshold(damaged, cue, draw("10"), 0.5))
	testkit.Wrong(t, "Too high", check.Threshold(damaged, cue, draw("10"), 1))
	load := willshaw.Load{Inputs: 256, Outputs: 256, ActiveInputs: 8, ActiveOutputs: 8}
	testkit.Right(t, check.Capacity(load, 650), check.Capacity(load, 670))
	testkit.Wrong(t, "1.50 false 1s: try fewer", check.Capacity(load, 710))
	testkit.Wrong(t, "room for more", check.Capacity(load, 256))
	testkit.Blank(t, check.Capacity(load, nnlab.Todo), check.Threshold(damaged, cue, cue, nnlab.Todo))
}
