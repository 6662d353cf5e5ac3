// Package matrix is arithmetic on small matrices, written the way it is on paper.
// For anything more, a Matrix is a gonum mat.Matrix.
package matrix

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Matrix is a list of rows: m[i][j] is the number in row i and column j. It can
// be given wherever a [][]float64 is asked for.
type Matrix [][]float64

// maxSide is the most rows or columns that a matrix can have.
const maxSide = 1 << 14

// New returns a matrix with cell(i, j) in row i and column j.
func New(rows, columns int, cell func(i, j int) float64) Matrix {
	mistake.UnlessWithin("the number of rows", rows, 1, maxSide)
	mistake.UnlessWithin("the number of columns", columns, 1, maxSide)
	return lists.Make(rows, func(i int) []float64 {
		return lists.Make(columns, func(j int) float64 { return cell(i, j) })
	})
}

// Of copies any gonum mat.Matrix, or anything else with its Dims and At.
func Of(m figure.Matrix) Matrix {
	rows, columns := m.Dims()
	return New(rows, columns, m.At)
}

// Zeros returns a matrix of zeros.
func Zeros(rows, columns int) Matrix { return New(rows, columns, func(int, int) float64 { return 0 }) }

// Identity returns the n × n matrix with 1 on its diagonal and 0 elsewhere.
func Identity(n int) Matrix {
	m := Zeros(n, n)
	for i := range m {
		m[i][i] = 1
	}
	return m
}

// Outer returns the outer product of two patterns, with on as 1 and off as -1:
// row i, column j holds unit i of p times unit j of q.
func Outer(p, q pattern.Pattern) Matrix {
	if max(p.Len(), q.Len()) > maxSide {
		mistake.Panicf("an outer product takes patterns of at most %d units, not %d: shrink them with Fit", maxSide, max(p.Len(), q.Len()))
	}
	a, b := p.Signs(), q.Signs()
	return New(len(a), len(b), func(i, j int) float64 { return a[i] * b[j] })
}

// Plus returns the sum of two matrices.
func (m Matrix) Plus(other Matrix) Matrix { return m.plusTimes(1, other) }

// Minus returns m with another matrix taken away.
func (m Matrix) Minus(other Matrix) Matrix { return m.plusTimes(-1, other) }

func (m Matrix) plusTimes(factor float64, other Matrix) Matrix {
	rows, columns := m.Dims()
	if r, c := other.Dims(); r != rows || c != columns {
		mistake.Panicf("one matrix is %d × %d but the other is %d × %d", rows, columns, r, c)
	}
	return New(rows, columns, func(i, j int) float64 { return m[i][j] + factor*other[i][j] })
}

// Times returns m with every number multiplied by factor.
func (m Matrix) Times(factor float64) Matrix {
	rows, columns := m.Dims()
	return New(rows, columns, func(i, j int) float64 { return factor * m[i][j] })
}

// Equal reports whether two matrices hold the same numbers, apart from rounding.
func (m Matrix) Equal(other Matrix) bool { return mat.EqualApprox(m, other, 1e-9) }

// Dims returns the numbers of rows and columns. It stops if the rows differ in length.
func (m Matrix) Dims() (rows, columns int) { return figure.Rows(m).Dims() }

// At returns m[i][j].
func (m Matrix) At(i, j int) float64 {
	mistake.UnlessIndex("row", i, len(m))
	mistake.UnlessIndex("column", j, len(m[i]))
	return m[i][j]
}

// T returns the transpose, as gonum's mat.Matrix asks.
func (m Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Figure shows the matrix as a heat map, with its numbers if there is room.
func (m Matrix) Figure() figure.Figure { return figure.HeatMap(m) }

// Check says which cell is not an ordinary number, or returns nil.
func (m Matrix) Check(name string) error {
	for i, row := range m {
		if err := mistake.NotFinite(fmt.Sprintf("row %d of %s", i, name), row); err != nil {
			return err
		}
	}
	return nil
}
