package trend

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// solve returns the coefficients by least squares, with NaN if there are none.
// Those of a polynomial are for powers of x − origin.
func solve(kind Kind, coefficients int, xs, ys []float64, origin float64) []float64 {
	if kind.logOfX() {
		xs = lists.Map(xs, math.Log)
	}
	if kind.logOfY() {
		ys = lists.Map(ys, math.Log)
	}
	// Both methods work on x moved to -1…1, where years are as easy as fractions.
	middle, reach := (slices.Max(xs)+slices.Min(xs))/2, (slices.Max(xs)-slices.Min(xs))/2
	xs = lists.Map(xs, func(x float64) float64 { return (x - middle) / reach })
	if kind == Logistic {
		height, slope, centre := solveLogistic(xs, ys)
		return []float64{height, slope / reach, middle + centre*reach}
	}
	c := moveBack(solvePolynomial(coefficients, xs, ys), middle-origin, reach)
	if kind.logOfY() {
		c[0] = math.Exp(c[0])
	}
	return c
}

func solvePolynomial(coefficients int, xs, ys []float64) []float64 {
	powers := mat.NewDense(len(xs), coefficients, nil)
	powers.Apply(func(i, j int, _ float64) float64 { return math.Pow(xs[i], float64(j)) }, powers)
	var c mat.VecDense
	if c.SolveVec(powers, mat.NewVecDense(len(ys), ys)) != nil {
		return slices.Repeat([]float64{math.NaN()}, coefficients)
	}
	return c.RawVector().Data
}

// moveBack turns a polynomial in (x − middle)/reach into one in x, by Horner's rule.
func moveBack(moved []float64, middle, reach float64) []float64 {
	c := make([]float64, len(moved))
	for _, coefficient := range slices.Backward(moved) {
		for j := len(c) - 1; j > 0; j-- {
			c[j] = (c[j-1] - middle*c[j]) / reach
		}
		c[0] = coefficient - middle*c[0]/reach
	}
	return c
}

func logistic(slope, centre, x float64) float64 { return 1 / (1 + math.Exp(-slope*(x-centre))) }

// solveLogistic searches only for the slope and the centre, because the best height
// follows from them. It starts from the best point of a coarse grid, as a sample judges it.
func solveLogistic(xs, ys []float64) (height, slope, centre float64) {
	best, lowest, sampled := []float64{0, 0}, math.Inf(1), misfitTo(sampleOf(xs), sampleOf(ys))
	for _, slope := range []float64{-30, -10, -3, -1, 1, 3, 10, 30} {
		for _, centre := range floats.Span(make([]float64, 13), -1.2, 1.2) {
			if m := sampled([]float64{slope, centre}); m < lowest {
				best, lowest = []float64{slope, centre}, m
			}
		}
	}
	settings := optimize.Settings{FuncEvaluations: 2000, Converger: &optimize.FunctionConverge{Absolute: 1e-12, Iterations: 30}}
	if result, err := optimize.Minimize(optimize.Problem{Func: misfitTo(xs, ys)}, best, &settings, &optimize.NelderMead{}); err == nil {
		best = result.X
	}
	height, _ = bestHeight(best[0], best[1], xs, ys)
	return height, best[0], best[1]
}

// sampleOf keeps a few thousand values, at steps of the golden ratio so as to miss no cycle in them.
func sampleOf(values []float64) []float64 {
	const most = 4000
	if len(values) <= most {
		return values
	}
	return lists.Make(most, func(i int) float64 { return values[int(math.Mod(float64(i)*math.Phi, 1)*float64(len(values)))] })
}

// bestHeight returns the height at which a logistic is closest to the points, and its distance from them.
func bestHeight(slope, centre float64, xs, ys []float64) (height, distance float64) {
	curve := lists.Map(xs, func(x float64) float64 { return logistic(slope, centre, x) })
	height = floats.Dot(curve, ys) / floats.Dot(curve, curve)
	floats.Scale(height, curve)
	return height, floats.Distance(curve, ys, 2)
}

// misfitTo returns the relative error of the logistic with the slope p[0], the centre p[1] and the best height.
func misfitTo(xs, ys []float64) func(p []float64) float64 {
	size := floats.Norm(ys, 2)
	return func(p []float64) float64 {
		height, distance := bestHeight(p[0], p[1], xs, ys)
		if !(math.Abs(height) < 1e6*size) {
			return 2 // worse than any fit; the curve has left the points
		}
		return distance / size
	}
}
