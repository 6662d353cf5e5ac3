package vec

// Kernels read the fields of this type. The generator loads this file alone.

// Matrix is a table of numbers that lie column after column.
type Matrix struct {
	values                []float64 // column j starts at j·stride
	rows, columns, stride int
}
