package random

import "math/bits"

// Order is a random order of 0 to n-1 that takes no memory, for drawing without
// replacement from millions of weights.
type Order struct {
	n, offset, mask uint64
	shift           int
	keys            [4]uint64
}

// Order draws an order of 0 to n-1.
func (s *Stream) Order(n int) Order {
	width := bits.Len(uint(n - 1))
	o := Order{n: uint64(n), offset: uint64(s.IntN(n)), mask: 1<<width - 1, shift: width/2 + 1}
	for i := range o.keys {
		o.keys[i] = s.Uint64()
	}
	return o
}

// At returns the k-th number of the order. Each round can be undone, so it
// shuffles the numbers up to the mask; those past n are shuffled again.
func (o *Order) At(k int) int {
	x := uint64(k)
	for again := true; again; again = x >= o.n {
		for _, key := range &o.keys {
			x = (x*(key|1) + key>>32) & o.mask
			x ^= x >> (o.shift & 63)
		}
	}
	if x += o.offset; x >= o.n {
		x -= o.n
	}
	return int(x)
}
