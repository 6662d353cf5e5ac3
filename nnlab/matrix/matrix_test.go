package matrix_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleOuter() {
	p := pattern.Of(1, -1, 1)
	fmt.Println(matrix.Outer(p, p).Minus(matrix.Identity(3)))
	// Output: [[0 -1 1] [-1 0 -1] [1 -1 0]]
}

func ExampleOf() {
	m := matrix.Matrix{{1, 2}, {3, 4}}
	var product mat.Dense
	product.Mul(m, m.T())
	fmt.Println(matrix.Of(&product).Plus(m.Times(10)))
	// Output: [[15 31] [41 65]]
}

func TestSizesMustAgree(t *testing.T) {
	testkit.Stops(t, "one matrix is 2 × 2 but the other is 3 × 3", func() { matrix.Identity(2).Plus(matrix.Identity(3)) })
	testkit.Stops(t, "row 1 of the matrix has 1 numbers but row 0 has 2", func() { matrix.Matrix{{1, 2}, {3}}.Times(2) })
	testkit.Equal(t, "other sizes are not equal", matrix.Identity(2).Equal(matrix.Identity(3)), false)
}

func TestOfTakesAnyGonumMatrix(t *testing.T) {
	dense := mat.NewDense(2, 3, []float64{1, 2, 3, 4, 5, 6})
	testkit.Equal(t, "a transpose", matrix.Of(dense.T()), matrix.Matrix{{1, 4}, {2, 5}, {3, 6}})
	testkit.Equal(t, "a diagonal", matrix.Of(mat.NewDiagDense(2, []float64{1, 1})), matrix.Identity(2))
	testkit.Stops(t, "there is no column 3", func() { matrix.Of(dense).At(0, 3) })
}
