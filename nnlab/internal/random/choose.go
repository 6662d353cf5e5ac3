package random

// Choose fills chosen with different numbers below len(taken), which is all false
// before and after. It is Floyd's sampling: one draw for each.
func (s *Stream) Choose(chosen []int32, taken []bool) {
	stream, first := *s, len(taken)-len(chosen) // a local copy can stay in a register
	for i := range chosen {
		pick := stream.IntN(first + i + 1)
		if taken[pick] {
			pick = first + i
		}
		taken[pick], chosen[i] = true, int32(pick)
	}
	for _, pick := range chosen {
		taken[pick] = false
	}
	*s = stream
}
