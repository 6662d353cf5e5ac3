package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// sweeps gives a random order of the units for each round. It remembers them, as
// drawing an order takes longer than following it and a test uses each many times.
type sweeps struct {
	stream random.Stream
	recent [64]struct {
		drawnFrom random.Stream
		vec.Order
	}
}

func (s *sweeps) at(round, units int) vec.Order {
	stream, o := s.stream.Split(round), &s.recent[round%len(s.recent)]
	if o.drawnFrom != stream || len(o.Indices) != units {
		o.drawnFrom, o.Indices, o.Turns = stream, append(o.Indices[:0], counting()[:units]...), zeroed(o.Turns, units)
		random.Shuffle(&stream, o.Indices)
		for turn, unit := range o.Indices {
			o.Turns[unit] = int32(turn)
		}
	}
	return o.Order
}
