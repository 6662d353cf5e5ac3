package random

// Choose fills chosen with different numbers from 0 to n-1, and sets their bits
// in taken, which must start empty. It is Floyd's sampling: one draw for each.
func (s *Stream) Choose(n int, chosen []int32, taken []uint64) {
	stream := *s // a local copy can stay in a register
	for i := range chosen {
		last := uint(n - len(chosen) + i)
		pick := uint(stream.IntN(int(last + 1)))
		if taken[pick/64]>>(pick%64)&1 == 1 {
			pick = last
		}
		taken[pick/64] |= 1 << (pick % 64)
		chosen[i] = int32(pick)
	}
	*s = stream
}
