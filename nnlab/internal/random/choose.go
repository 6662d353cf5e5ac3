package random

import "math/bits"

// Choose fills chosen with different numbers below len(taken), which is all false
// before and after. It is Floyd's sampling: one draw for each.
func (s *Stream) Choose(chosen []int32, taken []bool) {
	first := len(taken) - len(chosen)
	*s = s.drawUpTo(chosen, first)
	for i, pick := range chosen {
		if taken[pick] {
			chosen[i], taken[first+i] = int32(first+i), true
		}
		taken[pick] = true
	}
	for _, pick := range chosen {
		taken[pick] = false
	}
}

// drawUpTo draws picks[i] from 0 to first+i. On its own the loop fits in registers.
//
//go:noinline
func (s Stream) drawUpTo(picks []int32, first int) Stream {
	for i := range picks {
		s += golden
		pick, _ := bits.Mul64(mix(uint64(s)), uint64(first+i+1))
		picks[i] = int32(pick)
	}
	return s
}
