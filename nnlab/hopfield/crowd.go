package hopfield

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/random"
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
	narrow  []uint16 // the tensions, if they fit
	wide    []int32  // or else
	inputs  []int32  // when all units are off
	lanes   []vec.Lane
	streams []random.Stream
	all     unitSet
}

// settleInCrowd ends the trials that simply roll to a fixed point, as most do. It
// gives them the same picks that oneByOne would, and leaves all others untouched.
func (r *runner) settleInCrowd(trials []trial, cues, finals []uint64) {
	const small = 2048 // in a larger net, narrow tensions gain less than it costs to prove that they fit
	w, narrow := &r.net.weights, int(1-r.net.rule.convention().Off())*int(vec.Flag[uint16]()-1)
	switch {
	case !w.isWhole(), r.heat > 0, r.synchronous, r.has(picksOption), len(r.clamped)+len(r.deactivated) > 0, r.record != nil, r.limit < w.units:
	case w.units*w.whole.Largest < narrow, w.units <= small && len(trials) > 1 && w.whole.Reach() < narrow:
		settle(r, tense(r, &r.crowd.narrow, cues), trials, cues, finals)
	default:
		settle(r, tense(r, &r.crowd.wide, cues), trials, cues, finals)
	}
}

// tense returns the tensions for each of the cues.
func tense[T vec.Sum](r *runner, room *[]T, cues []uint64) []T {
	w, c := &r.net.weights, r.net.rule.convention()
	width, words := w.whole.Width, (w.units+63)/64
	*room = sized(*room, (1+len(cues)/words)*width)
	allOff, tensions := (*room)[:width], (*room)[width:]
	least := int32(math.Floor(c.threshold(w.tieMargin()))) + 1
	if clear(allOff[w.units:]); c.Off() == 0 {
		vec.Fill(allOff[:w.units], vec.Flag[T]()-T(least))
	} else {
		for unit, input := range r.crowd.inputsWhenAllOff(w) {
			allOff[unit] = vec.Flag[T]() + T((input-least)>>1)
		}
	}
	for k := range len(cues) / words {
		own := tensions[k*width:][:width]
		copy(own, allOff)
		unitSet(cues[k*words:][:words]).each(func(unit int) { own[unit] += vec.Flag[T]() })
	}
	vec.AddMarkedRows(tensions, 1, cues, &w.whole)
	return tensions
}

// inputsWhenAllOff is for the conventions in which off is -1.
func (c *crowd) inputsWhenAllOff(w *weights) []int32 {
	c.inputs, c.all = zeroed(c.inputs, w.whole.Width), sized(c.all, (w.units+63)/64)
	c.all.setToAll(w.units)
	vec.AddMarkedRows(c.inputs, -1, c.all, &w.whole)
	return c.inputs[:w.units]
}

func settle[T vec.Sum](r *runner, tensions []T, trials []trial, cues, states []uint64) {
	const patience = 64 // rounds; a trial that takes more may be in a cycle
	w, c := &r.net.weights, &r.crowd
	copy(states, cues)
	c.lanes, c.streams = sized(c.lanes, len(trials)), sized(c.streams, len(trials))
	for k := range trials {
		c.lanes[k], c.streams[k] = vec.Lane{Row: int32(k), Last: -1}, trials[k].stream
	}
	for round, live := 1, c.lanes; ; round++ {
		unsettled := live[:0]
		for k := range live {
			row, last := int(live[k].Row), int(live[k].Last)
			t := &trials[row]
			if last >= 0 {
				t.steps = (round-2)*w.units + last + 1
			}
			if t.settled = !vec.AnyFlagged(tensions[row*w.whole.Width:][:w.whole.Width]); !t.settled {
				unsettled = append(unsettled, vec.Lane{Row: int32(row)})
			}
		}
		if live = unsettled; len(live) == 0 || round > patience || round*w.units > r.limit {
			for _, lane := range live {
				trials[lane.Row].steps = 0
			}
			return
		}
		// Lanes that share their picks go together.
		for first, last := 0, 0; first < len(live); first = last {
			sweeps := trials[live[first].Row].sweeps
			for last++; last < len(live) && r.has(sweepOption) && trials[live[last].Row].sweeps == sweeps; {
				last++
			}
			vec.Toggle(tensions, states, live[first:last], r.drawRound(round, w.units, &c.streams[live[first].Row], sweeps), &w.whole)
		}
	}
}
