package vec

import (
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestExprelIsRightToTheLastDigits(t *testing.T) {
	x := []float64{-3000, -1, 1, 1e-300, -1e-9}
	for v := -3.0; v < 3; v += 0.013 {
		x = append(x, v)
	}
	y := make([]float64, len(x))
	Exprel(y, x)
	for i, v := range x {
		testkit.Near(t, "as a share of the true value", y[i]/(math.Expm1(v)/v), 1, 2e-15)
	}
	Exprel(y[:5], make([]float64, 5))
	testkit.Equal(t, "at 0", y[:5], []float64{1, 1, 1, 1, 1})
}

func TestIndexOfLeast(t *testing.T) {
	never := math.Inf(1)
	for want, x := range map[int][]float64{-1: {never, math.NaN()}, 0: {7}, 2: {3, math.NaN(), 1, 2, 1}, 4: {never, 4, 3, 2, -1}} {
		testkit.Equal(t, "index", IndexOfLeast(x), want)
	}
	testkit.Equal(t, "index among none", IndexOfLeast(nil), -1)
}

func TestFlush(t *testing.T) {
	x := []float64{1e-200, -1e-200, 1e-50, -1}
	Flush(x, 1e-100)
	testkit.Equal(t, "x", x, []float64{0, 0, 1e-50, -1})
}

func TestNonZeroSpanHoldsAllThatIsNotZero(t *testing.T) {
	for _, c := range []struct{ from, to, first, last int }{{0, 0, 0, 0}, {0, 1, 0, 8}, {8, 16, 8, 16}, {7, 17, 0, 24}, {26, 27, 24, 27}} {
		x := make([]float64, 27)
		for i := c.from; i < c.to; i++ {
			x[i] = -1e-30
		}
		first, last := NonZeroSpan(x)
		testkit.Equal(t, "span", []int{first, last}, []int{c.first, c.last})
	}
}

func TestPowerIsThatOfMath(t *testing.T) {
	for _, x := range []float64{-16386, -3, -1, 0, 0.1, 7, 255} {
		for n := range 51 {
			testkit.Equal(t, "power", Power(x, n), math.Pow(x, float64(n)))
		}
	}
}
