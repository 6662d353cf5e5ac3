package random

import "github.com/nnlab-go/course/nnlab/internal/lists"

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
	return lists.Make(count, func(i int) int32 { return int32(n - count + 1 + i) })
}

// MakeDistinct turns each list of count draws into different numbers below n, and
// sets their bits in a row of taken, which starts empty. It is Floyd's sampling: a
// draw that is taken already becomes the largest that it could have been.
func MakeDistinct(lists []int32, count, n int, taken []uint64) {
	// Going across the lists, no draw has to wait for the one before.
	for i := range count {
		makeDistinctAt(lists[i:], count, n-count+i, taken, (n+63)/64)
	}
}

func makeDistinctAt(lists []int32, count, largest int, taken []uint64, words int) {
	for i, row := 0, 0; uint(i) < uint(len(lists)); i, row = i+count, row+words {
		pick := uint(uint32(lists[i]))
		if word := &taken[row+int(pick/64)]; *word&(1<<(pick%64)) == 0 {
			*word |= 1 << (pick % 64)
		} else {
			lists[i] = int32(largest)
			taken[row+largest>>6] |= 1 << (largest & 63)
		}
	}
}
