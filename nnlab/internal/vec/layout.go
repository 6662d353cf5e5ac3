package vec

// Kernels read the fields of these types. The generator loads this file alone, and has
// the offsets of DualDecay written out.

// Matrix is rows of numbers in one slice. It is a view: a copy has the same numbers.
type Matrix struct {
	values                []float64 // row i starts at i·stride
	rows, columns, stride int
}

// Affine is the function y = bias + x·weights.
//
// It owes each [Affine.AddOuter] until the next call, so that [Affine.Apply] can make
// the change on its own way through the weights.
type Affine struct {
	table Matrix // a row of weights for each x, and then the biases

	owes                bool
	owedX, owedY, rates []float64
	biasX               float64
}

// DualDecay is two lists of traces that are raised together and decay apart.
type DualDecay struct {
	Slow, Fast         []float64
	KeepSlow, KeepFast float64 // the share that a step leaves
	Gain               float64
}
