package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// sweeps gives a random order of the units for each round. It remembers them, as
// drawing an order takes longer than following it and a test uses each many times.
type sweeps struct {
	draws  []int32
	recent [64]struct {
		drawnFrom random.Stream
		vec.Order
	}
}

func (s *sweeps) at(all random.Stream, round, units int) vec.Order {
	stream, o := all.Split(round), &s.recent[round%len(s.recent)]
	if o.drawnFrom != stream || len(o.Indices) != units {
		o.drawnFrom, o.Indices, o.Turns = stream, append(o.Indices[:0], counting()[:units]...), sized(o.Turns, vec.WidthFor(units))
		// This is random.Shuffle, with all its draws made at once.
		s.draws = sized(s.draws, units)
		vec.DrawBelow(s.draws, countdown()[MaxUnits-units:], &stream)
		order, turns := o.Indices, o.Turns
		for k, other := range s.draws {
			turn, unit := units-1-k, order[other]
			order[other], order[turn], turns[unit] = order[turn], unit, uint16(turn)
		}
		vec.Fill(turns[units:], vec.NoTurn)
	}
	return o.Order
}
