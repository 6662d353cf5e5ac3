package vec

import (
	"math"
	"slices"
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
		rows, columns := rapid.IntRange(1, 14).Draw(t, "rows"), rapid.IntRange(1, wide+10).Draw(t, "columns")
		x, y, matrix := numbers(rows), numbers(columns), numbers(rows*columns)
		vx, vy, m := mat.NewVecDense(rows, x), mat.NewVecDense(columns, y), mat.NewDense(rows, columns, matrix)
		same := func(name string, start, want []float64, change func([]float64)) {
			got := slices.Clone(start)
			change(got)
			if floats.Sub(got, start); !floats.EqualApprox(got, want, 1e-12) {
				t.Fatalf("%s added %v, want %v", name, got, want)
			}
		}
		var down, across mat.VecDense
		var outer mat.Dense
		down.MulVec(m.T(), vx)
		across.MulVec(m, vy)
		outer.Outer(0.3, vx, vy)
		same("AddRows", y, down.RawVector().Data, func(y []float64) { AddRows(y, y, x, matrix) })
		same("AddColumns", x, across.RawVector().Data, func(x []float64) { AddColumns(x, y, matrix) })
		same("AddOuter", matrix, outer.RawMatrix().Data, func(matrix []float64) { AddOuter(matrix, 0.3, x, y) })
	})
}

func TestLogisticAgreesWithExp(t *testing.T) {
	inputs := []float64{0, 699, -699, 1e300, -1e300, math.Inf(1), math.Inf(-1)}
	for u := -40.0; u < 40; u += 0.00137 {
		inputs = append(inputs, u)
	}
	got := slices.Clone(inputs)
	Logistic(got)
	for i, u := range inputs {
		testkit.Near(t, "logistic", got[i], 1/(1+math.Exp(-u)), 1e-15)
	}
	notANumber := []float64{math.NaN()}
	if Logistic(notANumber); !math.IsNaN(notANumber[0]) {
		t.Errorf("NaN became %v", notANumber[0])
	}
}
