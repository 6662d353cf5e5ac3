package vec

// Kernels read the fields of these types. The generator loads this file alone, and has
// the offsets of DualDecay written out.

// Matrix is a table of numbers that lie column after column.
type Matrix struct {
	values                []float64 // column j starts at j·stride
	rows, columns, stride int
}

// DualDecay is two lists of traces that are raised together and decay apart.
type DualDecay struct {
	Slow, Fast         []float64
	KeepSlow, KeepFast float64 // the share that a step leaves
	Gain               float64
}
