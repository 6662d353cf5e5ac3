package vec

import "unsafe"

// An Order lists indices. If it is a permutation of at most 1<<14, Turns may give the position of
// every index in it, padded with NoTurn.
type Order struct {
	Indices []int32
	Turns   []uint16
}

// NoTurn lies past the end of any order that has turns.
const NoTurn = 1<<15 - 1

// Flag is the highest bit but one of a sum. A sum that has it is flagged.
func Flag[T Sum]() T { return 1 << (8*unsafe.Sizeof(T(0)) - 2) }

// AnyFlagged reports whether any of sums is flagged.
func AnyFlagged[T Sum](sums []T) bool {
	all, flags := uint64(0), signs>>1
	if isWide[T]() {
		flags = 1<<62 | 1<<30
	}
	for w := wordsOf(sums); len(w) >= 8; w = w[8:] {
		all |= w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7]
	}
	return all&flags != 0
}

// Toggle goes through an order in each of the lanes, which it may rearrange. Wherever
// sum i is flagged, it toggles switch i. If that goes on, it adds [Flag] to the sum, and
// row i of the square matrix m to all the sums. If it goes off, it takes those away.
func Toggle[T Sum](sums []T, switches []uint64, lanes []Lane, order Order, m *Whole) {
	words := (m.Rows + 63) / 64
	if useAVX2 && !isWide[T]() && order.Turns != nil {
		// The kernel tests all sums as it adds to them, which is quicker than following the order.
		for _, lane := range lanes {
			_, _ = sums[int(lane.Row)*m.Width:][:m.Width], switches[int(lane.Row)*words:][:words]
		}
		_ = m.Row(len(order.Indices) - 1)
		toggle(start(sums), switches, words, lanes, order.Indices, order.Turns[:m.Width], m.Numbers)
		return
	}
	for k := range lanes {
		lanes[k].Last = -1
	}
	// All lanes take the same few picks before the next, while their rows are in the cache.
	const cached = 1 << 18
	for first, few := 0, cached/m.Width+1; first < len(order.Indices); first += few {
		picks := order.Indices[first:min(first+few, len(order.Indices))]
		for k, lane := range lanes {
			own, on := sums[int(lane.Row)*m.Width:][:m.Width], switches[int(lane.Row)*words:]
			for turn := nextFlagged(own, picks, 0); turn < len(picks); turn = nextFlagged(own, picks, turn+1) {
				i := picks[turn]
				on[i>>6] ^= 1 << (i & 63)
				sign := 2*int16(on[i>>6]>>(i&63)&1) - 1
				own[i] += T(sign) * Flag[T]()
				AddWhole(own, sign, m.Row(int(i)))
				lanes[k].Last = int32(first + turn)
			}
		}
	}
}

func nextFlagged[T Sum](sums []T, picks []int32, turn int) int {
	for turn < len(picks) && sums[picks[turn]]&Flag[T]() == 0 {
		turn++
	}
	return turn
}
