package vec

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestProductsAgreeWithGonum(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		numbers := func(n int) []float64 {
			return rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(-2, 2)), n, n).Draw(t, "numbers")
		}
		rows, columns := rapid.IntRange(1, 160).Draw(t, "rows"), rapid.IntRange(1, 14).Draw(t, "columns")
		x, y, table := numbers(columns), numbers(rows), numbers(rows*columns)
		m, dense := NewMatrix(rows, columns), mat.NewDense(rows, columns, table)
		for k, v := range table {
			m.Set(k/columns, k%columns, v)
		}
		same := func(name string, got, want []float64) {
			if !floats.EqualApprox(got, want, 1e-12) {
				t.Fatalf("%s gave %v, want %v", name, got, want)
			}
		}
		vector := func(x []float64) *mat.VecDense { return mat.NewVecDense(len(x), x) }
		plusProduct := func(start []float64, m mat.Matrix, x []float64) []float64 {
			var product mat.VecDense
			product.MulVec(m, vector(x))
			product.AddVec(&product, vector(start))
			return product.RawVector().Data
		}
		AddOuter(m, 0.5, y, x)
		dense.RankOne(dense, 0.5, vector(y), vector(x))
		same("AddOuter", m.ByRow(), table)

		got := slices.Clone(y)
		AddMulVec(got, m, x)
		same("AddMulVec", got, plusProduct(y, dense, x))
		got = slices.Clone(y)
		AddColumns(got, x, table)
		same("AddColumns", got, plusProduct(y, dense, x))
		got = slices.Clone(x)
		AddMulVecTransposed(got, m, y)
		same("AddMulVecTransposed", got, plusProduct(x, dense.T(), y))

		var outer mat.Dense
		outer.Outer(1, vector(y), vector(x))
		got = numbers(rows * columns)
		SetOuter(got, y, x)
		same("SetOuter", got, outer.RawMatrix().Data)

		first := rapid.IntRange(0, columns).Draw(t, "first coordinate")
		got = slices.Clone(y)
		SquaredDistances(got, m, x, lists.Below[int](columns)[first:])
		same("SquaredDistances", got, lists.Map(lists.Below[int](rows), func(i int) float64 {
			return math.Pow(floats.Distance(dense.RawRowView(i)[first:], x[first:], 2), 2)
		}))
	})
}

func TestLogisticAgreesWithExp(t *testing.T) {
	inputs := []float64{0, 699, -699, 1e300, -1e300, math.Inf(1), math.Inf(-1)}
	for u := -40.0; u < 40; u += 0.00137 {
		inputs = append(inputs, u)
	}
	logistic := func(x ...float64) []float64 {
		y := make([]float64, len(x))
		Logistic(y, x)
		return y
	}
	for i, got := range logistic(inputs...) {
		testkit.Near(t, "logistic", got, 1/(1+math.Exp(-inputs[i])), 1e-15)
	}
	for _, length := range []int{1, 4} {
		if got := logistic(slices.Repeat([]float64{math.NaN()}, length)...); !math.IsNaN(got[0]) {
			t.Errorf("NaN became %v", got[0])
		}
	}
}
