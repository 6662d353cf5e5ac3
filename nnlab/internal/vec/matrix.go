package vec

// line is the numbers in a cache line, and in the widest vector.
const line = 8

// NewMatrix returns zeros. Its rows take whole cache lines, so that no vector lies across
// two. Long rows take an odd number, which spreads a column over the whole cache.
func NewMatrix(rows, columns int) Matrix {
	stride := columns
	if lines := (columns + line - 1) / line; lines > 4 {
		stride = line * (lines | 1)
	} else if columns > line/2 {
		stride = line * lines
	}
	return Matrix{make([]float64, rows*stride), rows, columns, stride}
}

// AsRow views x as a matrix of one row.
func AsRow(x []float64) Matrix { return Matrix{x, 1, len(x), len(x)} }

// AsColumn views x as a matrix of one column.
func AsColumn(x []float64) Matrix { return Matrix{x, len(x), 1, 1} }

// Rows is the number of rows.
func (m *Matrix) Rows() int { return m.rows }

// Row is a view of row i.
func (m *Matrix) Row(i int) []float64 { return m.values[i*m.stride:][:m.columns:m.columns] }

// RowsFrom is a view of the rows from first to before end.
func (m *Matrix) RowsFrom(first, end int) Matrix { return m.part(first, end-first, 0, m.columns) }

// ColumnsFrom is a view of the columns from first to before end.
func (m *Matrix) ColumnsFrom(first, end int) Matrix { return m.part(0, m.rows, first, end-first) }

func (m *Matrix) part(top, rows, left, columns int) Matrix {
	fit(top >= 0 && rows >= 0 && top+rows <= m.rows && left >= 0 && columns >= 0 && left+columns <= m.columns)
	return Matrix{m.values[min(top*m.stride+left, len(m.values)):], rows, columns, m.stride}
}

// AppendColumn appends column j to a list.
func (m *Matrix) AppendColumn(list []float64, j int) []float64 {
	for i := range m.rows {
		list = append(list, m.values[i*m.stride+j])
	}
	return list
}

// SetColumn copies x into column j.
func (m *Matrix) SetColumn(j int, x []float64) {
	values, stride := m.values, m.stride
	for i, v := range x[:m.rows] {
		values[i*stride+j] = v
	}
}

// Copy takes over the numbers of a matrix of the same size.
func (m *Matrix) Copy(from Matrix) {
	for i := range m.rows {
		copy(m.Row(i), from.Row(i))
	}
}

// Clear sets all numbers to 0.
func (m *Matrix) Clear() {
	for i := range m.rows {
		clear(m.Row(i))
	}
}

func fit(sizesMatch bool) {
	if !sizesMatch {
		panic("vec: the sizes do not match")
	}
}
