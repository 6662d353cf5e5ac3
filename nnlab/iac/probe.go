package iac

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Recall is what a net did with some cues. Its methods describe the last cycle;
// [Recall.Until] goes back to an earlier one.
type Recall struct {
	Cues   []string
	net    *Net        // as it was
	cycles [][]float64 // all activations after each cycle, from 0, which is rest
}

// maxRecorded bounds the memory of a recall.
const maxRecorded = 1 << 23

// Probe starts every unit at rest, gives outside input to the units that are named,
// and lets activation spread for the net's Cycles. It leaves the net as it is.
func (n *Net) Probe(cues ...string) Recall {
	mistake.Check(params.Check(&n.made().Params))
	mistake.UnlessWithin("Rest", n.Rest, n.Min, n.Max)
	units := len(n.units)
	if len(cues) == 0 {
		mistake.Panicf("Probe needs the name of at least one unit, as its cue")
	} else if units*n.Cycles > maxRecorded {
		mistake.Panicf("%d cycles of %d units are too many to record: lower Cycles", n.Cycles, units)
	}
	r, outside := Recall{net: n.Copy()}, make([]float64, units)
	for _, cue := range cues {
		outside[n.unit(cue)] = n.Outside
		r.Cues = append(r.Cues, n.units[n.unit(cue)])
	}
	strengths := vec.NewMatrix(units, units)
	for to, row := range n.weights {
		for from, w := range row {
			strengths.Set(to, from, n.strength(w))
		}
	}
	r.cycles = slices.Collect(slices.Chunk(make([]float64, units*(n.Cycles+1)), units))
	for i := range units {
		r.cycles[0][i] = n.Rest
	}
	for t := range n.Cycles {
		n.cycle(r.cycles[t+1], r.cycles[t], outside, strengths)
	}
	return r
}

func (r Recall) last() []float64 {
	if len(r.cycles) == 0 {
		mistake.Panicf("there is no recall yet: probe the net first")
	}
	return r.cycles[len(r.cycles)-1]
}

// Until returns the recall as it stood after a cycle.
func (r Recall) Until(cycle int) Recall {
	r.last() // stops if there is none
	mistake.UnlessWithin("the cycle", cycle, 0, len(r.cycles)-1)
	r.cycles = r.cycles[:cycle+1]
	return r
}

// Activation returns the activation of a unit.
func (r Recall) Activation(unit string) float64 { return r.last()[r.net.unit(unit)] }

// Winner names the most active unit of a pool. It is empty if none is above 0, or if several tie.
func (r Recall) Winner(poolName string) string {
	const tie = 1e-9
	all := r.last()
	p := r.net.pools[mistake.Must(words.Find("pool", poolName, lists.Map(r.net.pools, func(p pool) string { return p.name })))]
	own := all[p.first:p.end]
	best := slices.Max(own)
	if best <= 0 || len(lists.Filter(own, func(a float64) bool { return a > best-tie })) > 1 {
		return ""
	}
	return r.net.units[p.first+slices.Index(own, best)]
}
