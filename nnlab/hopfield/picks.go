package hopfield

import "github.com/nnlab-go/course/nnlab/internal/random"

// sweeps holds an order for each round. The trials of a test share them.
type sweeps [64]sweep

// A sweep is all units in a random order.
type sweep struct {
	drawnFrom random.Stream
	order     []int32
}

// order remembers what it draws, since drawing an order takes longer than following it.
// The list lasts until the next call.
func (known *sweeps) order(all random.Stream, round, units int) []int32 {
	stream, s := all.Split(round), &known[round%len(known)]
	if s.drawnFrom != stream || len(s.order) != units {
		s.drawnFrom, s.order = stream, append(s.order[:0], counting()[:units]...)
		random.Shuffle(&stream, s.order)
	}
	return s.order
}
