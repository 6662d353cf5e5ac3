package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lesion"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// weights is a square matrix, held sender by sender, so that all that a flip
// changes lies together. Whole numbers, which Hebb's rule gives, take a quarter
// of the memory and make ties exact.
type weights struct {
	units int
	whole []int16   // while every weight fits
	real  []float64 // from then on
	bound float64   // no weight is larger in size
}

func newWeights(units int) weights {
	return weights{units: units, whole: vec.Zeros[int16](units * units)}
}

func (w weights) clone() weights {
	w.whole, w.real = slices.Clone(w.whole), slices.Clone(w.real)
	return w
}

func (w *weights) Dims() (rows, columns int) { return w.units, w.units }

func (w *weights) At(to, from int) float64 {
	if w.whole != nil {
		return float64(w.whole[from*w.units+to])
	}
	return w.real[from*w.units+to]
}

func (w *weights) set(to, from int, weight float64) {
	if w.allow(math.Abs(weight)); weight != math.Trunc(weight) {
		w.makeReal()
	}
	if w.whole != nil {
		w.whole[from*w.units+to] = int16(weight)
	} else {
		w.real[from*w.units+to] = weight
	}
}

// add is for a change that has been allowed.
func (w *weights) add(to, from int, change int16) {
	if w.whole != nil {
		w.whole[from*w.units+to] += change
	} else {
		w.real[from*w.units+to] += float64(change)
	}
}

func (w *weights) remove(links []lesion.Link) { w.removeFrom(0, links) }

// removeFrom counts the links from a corner within the matrix.
func (w *weights) removeFrom(corner int, links []lesion.Link) {
	if w.whole != nil {
		zeroAt(w.whole[corner:], w.units, links)
	} else {
		zeroAt(w.real[corner:], w.units, links)
	}
}

func zeroAt[W int16 | float64](weights []W, units int, links []lesion.Link) {
	for _, link := range links {
		weights[int(link.From)*units+int(link.To)] = 0
	}
}

// allow makes room for weights up to this size.
func (w *weights) allow(size float64) {
	if w.bound = max(w.bound, size); w.bound > math.MaxInt16 {
		w.makeReal()
	}
}

func (w *weights) makeReal() {
	if w.whole == nil {
		return
	}
	w.real = vec.Zeros[float64](len(w.whole))
	for i, weight := range w.whole {
		w.real[i] = float64(weight)
	}
	w.whole = nil
}

// tieMargin is how near to 0 an input must be to count as 0. It absorbs
// rounding, so that weights of 0.1, 0.2 and -0.3 tie as they do on paper.
func (w *weights) tieMargin() float64 {
	if w.bound == 0 {
		return 1e-9
	}
	return min(1e-9*w.bound, 0.5)
}
