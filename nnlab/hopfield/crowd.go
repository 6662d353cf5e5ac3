package hopfield

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A crowd is the memory for settling many trials side by side, which is several
// times as quick as one after the other.
//
// It keeps a tension for each unit of each trial, from three parts:
//
//   - by how much the unit's input passes the least that turns it on, in steps of the
//     difference between on and off, so that a flip adds or takes away a row of weights;
//   - vec.Flag, which the first part is too small to outweigh;
//   - vec.Flag once more while the unit is on.
//
// So a unit would change exactly if its tension has that flag.
type crowd struct {
	narrow []uint16 // the tensions, if they fit
	wide   []int32  // or else
	inputs []int32  // when all units are off
	lanes  []vec.Lane
	all    unitSet
}

// advanceInCrowd makes the picks that oneByOne would, for as many rounds as need
// nothing but the update rule. That ends most trials.
func (r *runner) advanceInCrowd(trials []trial, states []uint64) {
	const small = 2048 // in a larger net, narrow tensions gain less than it costs to prove that they fit
	w, narrow := &r.net.weights, int(1-r.net.rule.convention().Off())*int(vec.Flag[uint16]()-1)
	switch {
	case !w.isWhole(), r.heat > 0, r.synchronous, r.has(picksOption), len(r.clamped)+len(r.deactivated) > 0, r.record != nil, r.limit < w.units:
	case w.units*w.whole.Largest < narrow, w.units <= small && len(trials) > 1 && w.whole.Reach() < narrow:
		advance(r, tense(r, &r.crowd.narrow, states), trials, states)
	default:
		advance(r, tense(r, &r.crowd.wide, states), trials, states)
	}
}

// tense returns the tensions for each of the states.
func tense[T vec.Sum](r *runner, room *[]T, states []uint64) []T {
	w, c := &r.net.weights, r.net.rule.convention()
	width, words := w.whole.Width, (w.units+63)/64
	*room = sized(*room, (1+len(states)/words)*width)
	allOff, tensions := (*room)[:width], (*room)[width:]
	least := int32(math.Floor(c.threshold(w.tieMargin()))) + 1
	if clear(allOff[w.units:]); c.Off() == 0 {
		vec.Fill(allOff[:w.units], vec.Flag[T]()-T(least))
	} else {
		for unit, input := range r.crowd.inputsWhenAllOff(w) {
			allOff[unit] = vec.Flag[T]() + T((input-least)>>1)
		}
	}
	for k := range len(states) / words {
		own := tensions[k*width:][:width]
		copy(own, allOff)
		unitSet(states[k*words:][:words]).each(func(unit int) { own[unit] += vec.Flag[T]() })
	}
	vec.AddMarkedRows(tensions, 1, states, &w.whole)
	return tensions
}

// inputsWhenAllOff is for the conventions in which off is -1.
func (c *crowd) inputsWhenAllOff(w *weights) []int32 {
	c.inputs, c.all = zeroed(c.inputs, w.whole.Width), sized(c.all, (w.units+63)/64)
	c.all.setToAll(w.units)
	vec.AddMarkedRows(c.inputs, -1, c.all, &w.whole)
	return c.inputs[:w.units]
}

func advance[T vec.Sum](r *runner, tensions []T, trials []trial, states []uint64) {
	w := &r.net.weights
	r.crowd.lanes = sized(r.crowd.lanes, len(trials))
	live := r.crowd.lanes
	for k := range live {
		live[k] = vec.Lane{Row: int32(k), Last: -1}
	}
	for round := 1; ; round++ {
		unsettled := live[:0]
		for k := range live {
			row, t := live[k].Row, &trials[live[k].Row]
			if last := int(live[k].Last); last >= 0 {
				t.lastChange = t.steps + last + 1
			}
			if t.steps = (round - 1) * w.units; vec.AnyFlagged(tensions[int(row)*w.whole.Width:][:w.whole.Width]) {
				unsettled = append(unsettled, vec.Lane{Row: row})
			} else {
				t.settled, t.steps = true, t.lastChange
			}
		}
		if live = unsettled; len(live) == 0 || round*w.units > r.limit || r.looksForTrap(round) || progress.Interrupted() {
			return
		}
		// Lanes that share their picks go together.
		for first, last := 0, 0; first < len(live); first = last {
			t := &trials[live[first].Row]
			for last++; last < len(live) && r.has(sweepOption) && trials[live[last].Row].sweeps == t.sweeps; {
				last++
			}
			vec.Toggle(tensions, states, live[first:last], r.drawRound(t, round), &w.whole)
		}
	}
}
