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
	whole vec.Whole // while every weight fits
	real  []float64 // from then on
	bound float64   // no weight is larger in size
}

func (w weights) clone() weights {
	w.whole.Numbers, w.real = slices.Clone(w.whole.Numbers), slices.Clone(w.real)
	return w
}

func (w *weights) isWhole() bool { return w.whole.Numbers != nil }

func (w *weights) Dims() (rows, columns int) { return w.units, w.units }

func (w *weights) At(to, from int) float64 {
	if w.isWhole() {
		return float64(w.whole.Row(from)[to])
	}
	return w.real[from*w.units+to]
}

func (w *weights) set(to, from int, weight float64) {
	w.allow(math.Abs(weight))
	if weight != math.Trunc(weight) {
		w.makeReal()
	}
	if w.isWhole() {
		w.whole.Row(from)[to] = int16(weight)
	} else {
		w.real[from*w.units+to] = weight
	}
}

// addFrom changes all the weights from one sender, by amounts that have been allowed.
// The changes are padded like a row of whole weights.
func (w *weights) addFrom(sender int, changes []int16) {
	if w.isWhole() {
		vec.AddWhole(w.whole.Row(sender)[:len(changes)], 1, changes)
		return
	}
	for to, change := range changes[:w.units] {
		w.real[sender*w.units+to] += float64(change)
	}
}

func (w *weights) remove(links lesion.Links) {
	if w.isWhole() {
		zeroAt(w.whole.Numbers, w.whole.Width, links)
	} else {
		zeroAt(w.real, w.units, links)
	}
}

func zeroAt[W int16 | float64](weights []W, stride int, links lesion.Links) {
	from := links.From[:len(links.To)]
	for i, to := range links.To {
		weights[int(from[i])*stride+int(to)] = 0
	}
}

// allow makes room for weights up to this size.
func (w *weights) allow(size float64) {
	w.bound = max(w.bound, size)
	if w.bound > math.MaxInt16 {
		w.makeReal()
	} else {
		w.whole.Largest = int(w.bound)
	}
}

func (w *weights) makeReal() {
	if !w.isWhole() {
		return
	}
	w.real = vec.Zeros[float64](w.units * w.units)
	for from := range w.units {
		for to, weight := range w.whole.Row(from)[:w.units] {
			w.real[from*w.units+to] = float64(weight)
		}
	}
	w.whole = vec.Whole{}
}
