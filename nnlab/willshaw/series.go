package willshaw

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Series is nets in a row: the output of each is the cue of the next.
type Series struct{ stages []*Net }

// InSeries joins nets. It does not copy them, so what a net learns later counts too.
func InSeries(first *Net, others ...*Net) Series {
	stages := append([]*Net{first}, others...)
	for i, next := range others {
		if stages[i].outputs != next.inputs {
			mistake.Panicf("net %d of the series has %d outputs but the next has %d inputs", i+1, stages[i].outputs, next.inputs)
		}
	}
	return Series{stages}
}

// Learn trains only the last net, on what the nets before it retrieve from the
// input. So train those first, each with its own Learn.
func (s Series) Learn(input, output pattern.Pattern) {
	last := len(s.stages) - 1
	s.stages[last].Learn(Series{s.stages[:last]}.Output(input).Named(input.Name()), output)
}

// Output returns the pattern that comes out of the last net.
func (s Series) Output(cue pattern.Pattern) pattern.Pattern {
	for _, stage := range s.stages {
		cue = stage.Output(cue)
	}
	return cue
}

// Retrievals is the working of each net of a [Series].
type Retrievals []Retrieval

// Retrieve gives a cue to the first net, and follows it through the others.
func (s Series) Retrieve(cue pattern.Pattern) Retrievals {
	all := make(Retrievals, len(s.stages))
	for i, stage := range s.stages {
		all[i] = stage.Retrieve(cue)
		cue = all[i].Output
	}
	return all
}

// Nets lists the nets of the series, in order.
func (s Series) Nets() []*Net { return slices.Clone(s.stages) }
