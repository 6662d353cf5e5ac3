package vec

// An Order lists indices. If it is a permutation, or the start of one, Turns may
// give the position of every index in it.
type Order struct{ Indices, Turns []int32 }

// FirstMismatch returns the first position in order, from from on, of an i for
// which sums[i] > level differs from bit i of on, and bit i of skip is 0. If there
// is none it returns the length of the order.
func FirstMismatch[T int32 | float64](sums []T, level T, on, skip []uint64, order []int32, from int) int {
	for k, i := range order[from:] {
		if mismatch(sums[i] > level, on, skip, int(i)) {
			return from + k
		}
	}
	return len(order)
}

func mismatch(above bool, on, skip []uint64, i int) bool {
	return above != (on[i>>6]&(1<<(i&63)) != 0) && skip[i>>6]&(1<<(i&63)) == 0
}

// FirstWholeMismatch is [FirstMismatch]. Given turns, its kernel tests all sums at
// once, which is quicker than following a random order to the next mismatch.
func FirstWholeMismatch(sums []int32, level int32, on, skip []uint64, order *Order, from int) int {
	if !vectored(len(order.Turns)) {
		return FirstMismatch(sums, level, on, skip, order.Indices, from)
	}
	n, words := len(sums), (len(sums)+63)/64
	if n >= 1024 { // then a look at the next few is cheap by comparison
		near := order.Indices[:min(from+n/64, len(order.Indices))]
		if found := FirstMismatch(sums, level, on, skip, near, from); found < len(near) {
			return found
		}
	}
	turns := order.Turns[:n]
	wait := soonestMismatch(sums, level, on[:words], skip[:words], turns, int32(from))
	for i := n &^ 7; i < n; i++ {
		if mismatch(sums[i] > level, on, skip, i) {
			wait = min(wait, uint32(turns[i]-int32(from)))
		}
	}
	return from + int(min(wait, uint32(len(order.Indices)-from)))
}
