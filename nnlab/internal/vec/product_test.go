package vec

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestProductsAgreeWithGonum(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		numbers := func(n int) []float64 {
			return rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(-2, 2)), n, n).Draw(t, "numbers")
		}
		rows, columns := rapid.IntRange(1, 14).Draw(t, "rows"), rapid.IntRange(1, 5*wide).Draw(t, "columns")
		x, owedX, y, rates, table := numbers(rows), numbers(rows), numbers(columns), numbers(columns), numbers((rows+1)*columns)
		f, m := NewAffine(rows, columns), mat.NewDense(rows+1, columns, table)
		for i := range rows + 1 {
			copy(f.Row(i), m.RawRowView(i))
		}
		same := func(name string, got, want []float64) {
			if !floats.EqualApprox(got, want, 1e-12) {
				t.Fatalf("%s gave %v, want %v", name, got, want)
			}
		}
		vector := func(x ...float64) *mat.VecDense { return mat.NewVecDense(len(x), x) }
		var down, across mat.VecDense
		for _, settleFirst := range []bool{false, true} {
			if f.AddOuter(owedX, 0.5, y, rates); settleFirst {
				f.Settle()
			}
			m.RankOne(m, 1, vector(append(owedX, 0.5)...), vector(floats.MulTo(make([]float64, columns), y, rates)...))
			down.MulVec(m.T(), vector(append(x, 1)...))
			got := make([]float64, columns)
			f.Apply(got, x, false)
			same("Apply", got, down.RawVector().Data)
		}
		first, back := rows/2, make([]float64, rows-rows/2)
		f.Back(back, x[first:], first, y)
		across.MulVec(m, vector(y...))
		same("Back", floats.SubTo(back, back, x[first:]), across.RawVector().Data[first:rows])
		back = make([]float64, rows+1)
		AddColumns(back, y, table)
		same("AddColumns", back, across.RawVector().Data)
		m.Outer(1, vector(back...), vector(y...))
		got := make([]float64, len(table))
		SetOuter(got, back, y)
		same("SetOuter", got, table)
	})
}

func TestLogisticAgreesWithExp(t *testing.T) {
	inputs := []float64{0, 699, -699, 1e300, -1e300, math.Inf(1), math.Inf(-1)}
	for u := -40.0; u < 40; u += 0.00137 {
		inputs = append(inputs, u)
	}
	logistic := func(biases ...float64) []float64 {
		f, y := NewAffine(1, len(biases)), make([]float64, len(biases))
		copy(f.Row(1), biases)
		f.Apply(y, []float64{0}, true)
		return y
	}
	for i, got := range logistic(inputs...) {
		testkit.Near(t, "logistic", got, 1/(1+math.Exp(-inputs[i])), 1e-15)
	}
	if got := logistic(math.NaN()); !math.IsNaN(got[0]) {
		t.Errorf("NaN became %v", got[0])
	}
}
