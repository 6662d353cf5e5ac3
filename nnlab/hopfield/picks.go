package hopfield

import "github.com/nnlab-go/course/nnlab/internal/random"

// A picker lists the units to update in a round. A list lasts until its next call.
type picker struct {
	picked []int32
	sweeps [64]sweep // by round; the trials of a test share them
}

// A sweep is all units in a random order.
type sweep struct {
	drawnFrom random.Stream
	order     []int32
}

func (p *picker) pickAtRandom(stream *random.Stream, count, units int) []int32 {
	p.picked = zeroed(p.picked, count)
	for k := range p.picked {
		p.picked[k] = int32(stream.IntN(units))
	}
	return p.picked
}

// pickNeurons takes neurons that are counted from 1.
func (p *picker) pickNeurons(neurons []int) []int32 {
	p.picked = zeroed(p.picked, len(neurons))
	for k, neuron := range neurons {
		p.picked[k] = int32(neuron - 1)
	}
	return p.picked
}

// sweep remembers its orders, since drawing one takes longer than following it.
func (p *picker) sweep(all random.Stream, round, units int) []int32 {
	stream, s := all.Split(round), &p.sweeps[round%len(p.sweeps)]
	if s.drawnFrom != stream || len(s.order) != units {
		s.drawnFrom, s.order = stream, append(s.order[:0], counting()[:units]...)
		random.Shuffle(&stream, s.order)
	}
	return s.order
}
