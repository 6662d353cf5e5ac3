package trend

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func Example() {
	fits := All([]int{0, 1, 2, 3}, []float64{1, 3, 2, 6})
	fmt.Println(fits.Get(Linear))
	fmt.Println(fits.Best())
	fmt.Println(fits.Get(Power))
	// Output:
	// linear, y = 0.9 + 1.4·x, R² = 0.700
	// polynomial, y = 1.4 − 0.1·x + 0.5·x², R² = 0.771
	// power, ruled out: it needs the logarithm of every x, and x = 0 has none
}

func TestEachKindFindsItsOwnCurve(t *testing.T) {
	xs := floats.Span(make([]float64, 21), 0.5, 10.5)
	for formula, curve := range map[string]func(x float64) float64{
		"linear, y = 2 − 3·x":                         func(x float64) float64 { return 2 - 3*x },
		"polynomial, y = 1 − 4·x + 0.5·x²":            func(x float64) float64 { return 1 - 4*x + x*x/2 },
		"exponential, y = 3·e^(−0.4·x)":               func(x float64) float64 { return 3 * math.Exp(-0.4*x) },
		"logarithmic, y = −1 + 2·ln x":                func(x float64) float64 { return 2*math.Log(x) - 1 },
		"power, y = 2·x^1.5":                          func(x float64) float64 { return 2 * math.Pow(x, 1.5) },
		"logistic, y = 10 / (1 + e^(−2.5·(x − 8.2)))": func(x float64) float64 { return 10 / (1 + math.Exp(-2.5*(x-8.2))) },
		"logistic, y = 0.001 / (1 + e^(1·(x − 3)))":   func(x float64) float64 { return 0.001 / (1 + math.Exp(x-3)) },
	} {
		fits := testkit.Kept(t, All(xs, lists.Map(xs, curve)))
		testkit.Equal(t, "best", fits.Best().String(), formula+", R² = 1.000")
		testkit.Near(t, "between the points", fits.Best().At(3.3), curve(3.3), 1e-6)
	}
}

func TestALesionCurve(t *testing.T) {
	fits := All([]float64{0, 0.5, 0.7, 0.8, 0.9, 0.95, 1}, []float64{0, 0, 0.4, 2.3, 7.7, 9.6, 10})
	testkit.Equal(t, "best", fits.Best().Kind, Logistic)
	testkit.Near(t, "half way", fits.Best().Coefficients[2], 0.855, 0.01)
	testkit.Contains(t, fits.Figure().String(), "y = 0 has none", "x = 0 has none")
	testkit.Stops(t, "no exponential trend", func() { fits.Get(Exponential).At(1) })
}

func TestManyPoints(t *testing.T) {
	xs := floats.Span(make([]float64, 10_000), 0, 10)
	fit := All(xs, lists.Map(xs, func(x float64) float64 { return 4 * logistic(-6, 9, x) })).Best()
	testkit.Equal(t, "best", fit.String(), "logistic, y = 4 / (1 + e^(6·(x − 9))), R² = 1.000")
}

func TestAwkwardPoints(t *testing.T) {
	years := []float64{1990, 1995, 2000, 2005, 2010}
	cubic := OfDegree(3, years, []int{-1331, -216, -1, 64, 729})
	testkit.Near(t, "a cubic far from 0", cubic.At(2003), 8, 1e-3)
	testkit.Contains(t, All(years, []float64{1e50, 1e40, 1e30, 1e20, 1e10}).Get(Exponential).RuledOut, "too large")
	testkit.Contains(t, All([]int{1, 1, 2}, []int{1, 2, 3}).Get(Logistic).RuledOut, "3 different values")
	flat := All([]int{1, 2, 3}, []int{5, 5, 5})
	testkit.Contains(t, flat.Figure().String(), "every y is the same")
	testkit.Stops(t, "every y is the same", func() { flat.Best() })
	testkit.Stops(t, "2 x values and 1 y", func() { All([]int{1, 2}, []int{1}) })
	testkit.Stops(t, "NaN", func() { All([]int{1}, []float64{math.NaN()}) })
}
