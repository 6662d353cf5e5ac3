package hopfield

import (
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// A unitSet has a bit for each unit, as in a pattern.
type unitSet []uint64

func (s unitSet) has(unit int) bool { return s[unit>>6]&(1<<(unit&63)) != 0 }
func (s unitSet) remove(unit int)   { s[unit>>6] &^= 1 << (unit & 63) }
func (s unitSet) flip(unit int)     { s[unit>>6] ^= 1 << (unit & 63) }

// filled returns the set of all units of a net, in the memory of s.
func (s unitSet) filled(units int) unitSet {
	s = s[:0]
	for ; units > 0; units -= 64 {
		s = append(s, ^uint64(0)>>max(0, 64-units))
	}
	return s
}

// zeroed returns a list of zeros, in the memory of spare.
func zeroed[T any](spare []T, length int) []T { return append(spare[:0], make([]T, length)...) }

// counting is 0, 1, 2, … for as far as any net needs. All runs share it.
var counting = sync.OnceValue(func() []int32 { return lists.Below[int32](MaxUnits) })
