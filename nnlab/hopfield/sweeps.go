package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// sweeps gives a random order of the units for each round. It remembers them, as
// drawing an order takes longer than following it and a test uses each many times.
type sweeps struct {
	recent [64]struct {
		drawnFrom random.Stream
		vec.Order
	}
}

func (s *sweeps) at(all random.Stream, round, units int) vec.Order {
	stream, o := all.Split(round), &s.recent[round%len(s.recent)]
	if o.drawnFrom != stream || len(o.Indices) != units {
		o.drawnFrom, o.Indices, o.Turns = stream, append(o.Indices[:0], counting()[:units]...), sized(o.Turns, vec.Padded(units))
		random.Shuffle(&stream, o.Indices)
		turns := o.Turns
		for turn, unit := range o.Indices {
			turns[unit] = uint16(turn)
		}
		for spare := units; spare < len(turns); spare++ {
			turns[spare] = vec.NoTurn
		}
	}
	return o.Order
}
