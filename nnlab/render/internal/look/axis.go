package look

import (
	"math"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Axis is an axis whose range is settled: Min is below Max, and above 0 if it is logarithmic.
type Axis struct {
	figure.Axis
	Whole bool // the data are whole numbers, so the ticks are too
}

// Place returns where v lies along the axis, from 0 at the left or bottom to 1.
// Values far outside are brought nearer, so that arithmetic on places is safe.
func (a Axis) Place(v float64) float64 {
	const far = 1e6
	var place float64
	if a.Log {
		place = share(math.Log(a.Min), math.Log(a.Max), math.Log(max(v, 0)))
	} else {
		place = share(a.Min, a.Max, v)
	}
	if a.Reversed {
		place = 1 - place
	}
	if math.Abs(place) > far {
		return math.Copysign(far, place)
	}
	return place
}

// Normalize lets gonum/plot place values as Place does, whatever range it is given later.
func (a Axis) Normalize(low, high, v float64) float64 {
	a.Min, a.Max = low, high
	return a.Place(v)
}

// At returns the value at a place along the axis. It undoes Place.
func (a Axis) At(place float64) float64 {
	if a.Reversed {
		place = 1 - place
	}
	if a.Log {
		return math.Exp(math.Log(a.Min)*(1-place) + math.Log(a.Max)*place)
	}
	return a.Min*(1-place) + a.Max*place
}

// Scale is the tile's resolved scale. If it follows the data, ends that nearly reach
// a round value do reach it, so that a colour bar from 0.001 to 0.999 shows 0 and 1.
func Scale(t figure.Tile) figure.Scale {
	s := t.ResolvedScale()
	if t.Scale.Min == t.Scale.Max {
		s.Min, s.Max = roundedOut(s.Min, s.Max)
	}
	return s
}

// roundedOut moves each end outwards to a round value, if there is one very near.
func roundedOut(low, high float64) (float64, float64) {
	near := high*0.02 - low*0.02
	step := math.Pow10(int(math.Floor(math.Log10(near * 25))))
	if below := step * math.Floor(low/step); low-below <= near {
		low = min(low, below)
	}
	if above := step * math.Ceil(high/step); above-high <= near {
		high = max(high, above)
	}
	return low, high
}

// ScaleAxis is the axis of a tile's colour bar.
func ScaleAxis(t figure.Tile) Axis {
	scale := Scale(t)
	return Axis{figure.Axis{Min: scale.Min, Max: scale.Max}, extentOf(false, t.Values).whole && scale.Max-scale.Min >= 1}
}

// share halves each term, since the difference of two huge numbers can overflow.
func share(low, high, v float64) float64 { return (v/2 - low/2) / (high/2 - low/2) }

// extent is what is known of the values that an axis must show.
type extent struct {
	low, high float64
	log       bool // values of 0 and below do not count
	whole     bool
	padding   float64 // room for marks beyond the data at each end, as a share of the range
	exact     bool    // the ends are edges, and must not be rounded
	fromZero  bool    // bars stand on 0
}

func extentOf(log bool, values []float64) extent {
	e := extent{low: math.Inf(1), high: math.Inf(-1), log: log, whole: true}
	e.add(values...)
	return e
}

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if e.log && v <= 0 || math.IsNaN(v) {
			continue
		}
		e.low, e.high = min(e.low, v), max(e.high, v)
		e.whole = e.whole && v == math.Trunc(v)
	}
}

// stretch makes room for values that are not data, such as the edges of bars.
func (e *extent) stretch(values ...float64) {
	whole := e.whole
	e.add(values...)
	e.whole = whole
}

// The padding that leaves room for a mark, and for a label on a bar.
const markRoom, labelRoom = 0.05, 0.1

// settle fixes the range of an axis.
func settle(a figure.Axis, e extent) Axis {
	switch {
	case a.Min < a.Max:
		e = extent{low: a.Min, high: a.Max, exact: true, whole: e.whole && (e.exact || a.Max-a.Min > 1)}
	case len(a.Names) > 0 && !a.Log:
		e = extent{low: min(e.low, -0.5), high: max(e.high, float64(len(a.Names))-0.5), exact: true}
	case e.low > e.high && a.Log:
		e = extent{low: 1, high: 10}
	case e.low > e.high:
		e = extent{low: 0, high: 1}
	}
	if a.Log {
		a.Min, a.Max = e.logRange()
	} else {
		a.Min, a.Max = e.linearRange()
	}
	return Axis{a, e.whole}
}

// flat reports whether the ends are too close for ticks to tell them apart.
func (e extent) flat() bool {
	return e.high-e.low <= max(1e-12*math.Abs(e.high), 1e-300)
}

func (e extent) linearRange() (low, high float64) {
	var room float64
	switch {
	case e.flat() && math.Abs(e.high) < 1e-290:
		room = 1
	case e.flat() && e.whole:
		room = max(1, math.Abs(e.high)/10)
	case e.flat():
		room = math.Abs(e.high) / 10
	case e.padding > 0:
		room = e.high*e.padding - e.low*e.padding
	case !e.exact:
		return roundedOut(e.low, e.high)
	}
	low, high = max(e.low-room, -math.MaxFloat64), min(e.high+room, math.MaxFloat64)
	switch {
	case e.fromZero && e.low == 0:
		low = 0
	case e.fromZero && e.high == 0:
		high = 0
	}
	return low, high
}

func (e extent) logRange() (low, high float64) {
	below, above := 1.0, 1.0
	switch {
	case e.high/e.low < 1+1e-9, e.flat():
		below, above = 10, 10
	case e.padding > 0:
		above = math.Exp(e.padding * (math.Log(e.high) - math.Log(e.low)))
		below = above
		if e.fromZero {
			below = max(above, 2) // or the shortest bar would have no height
		}
	}
	return max(e.low/below, math.SmallestNonzeroFloat64), min(e.high*above, math.MaxFloat64)
}
