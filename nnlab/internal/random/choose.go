package random

// Choose returns count different numbers below n.
func (s *Stream) Choose(count, n int) []int32 {
	chosen := ChoiceBounds(count, n)
	for i, bound := range chosen {
		chosen[i] = int32(s.IntN(int(bound)))
	}
	MakeDistinct(chosen, count, n, make([]uint64, (n+63)/64))
	return chosen
}

// ChoiceBounds lists what the draws for [MakeDistinct] must be below.
func ChoiceBounds(count, n int) []int32 {
	bounds := make([]int32, count)
	for i := range bounds {
		bounds[i] = int32(n - count + 1 + i)
	}
	return bounds
}

// MakeDistinct turns each list of count draws into different numbers below n, and
// sets their bits in a row of taken, which starts empty. It is Floyd's sampling: a
// draw that is taken already becomes the largest that it could have been.
func MakeDistinct(lists []int32, count, n int, taken []uint64) {
	for words := (n + 63) / 64; len(lists) > 0; lists, taken = lists[count:], taken[words:] {
		for i, pick := range lists[:count] {
			at := uint32(pick) / 64
			if word := taken[at]; word&(1<<(pick&63)) == 0 {
				taken[at] = word | 1<<(pick&63)
				continue
			}
			largest := n - count + i
			lists[i] = int32(largest)
			taken[largest/64] |= 1 << (largest & 63)
		}
	}
}
