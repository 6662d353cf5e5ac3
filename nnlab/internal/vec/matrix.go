package vec

// line is the numbers in a cache line, and in the widest vector.
const line = 8

// NewMatrix returns zeros. Its columns take whole cache lines, so that no vector lies across
// two. Long columns take an odd number, which spreads a row over the whole cache.
func NewMatrix(rows, columns int) *Matrix {
	stride := rows
	if lines := (rows + line - 1) / line; lines > 4 {
		stride = line * (lines | 1)
	} else if rows > line/2 {
		stride = line * lines
	}
	return &Matrix{make([]float64, columns*stride), rows, columns, stride}
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, columns int) { return m.rows, m.columns }

// At returns the number in row i and column j.
func (m *Matrix) At(i, j int) float64 { return m.Column(j)[i] }

// Set sets the number in row i and column j.
func (m *Matrix) Set(i, j int, value float64) { m.Column(j)[i] = value }

// Column is a view of column j.
func (m *Matrix) Column(j int) []float64 { return m.values[j*m.stride:][:m.rows:m.rows] }

// Values is a view of all numbers, with the zeros that pad the columns.
func (m *Matrix) Values() []float64 { return m.values }

// ByRow returns a copy of the numbers, row after row.
func (m *Matrix) ByRow() []float64 {
	all := make([]float64, m.rows*m.columns)
	for j := range m.columns {
		for i, v := range m.Column(j) {
			all[i*m.columns+j] = v
		}
	}
	return all
}

func fit(sizesMatch bool) {
	if !sizesMatch {
		panic("vec: the sizes do not match")
	}
}
