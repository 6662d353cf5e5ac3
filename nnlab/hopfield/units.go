package hopfield

import (
	"math/bits"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// A unitSet has a bit for each unit, as in a pattern.
type unitSet []uint64

func (s unitSet) bit(unit int) int8 { return int8(s[unit>>6] >> (unit & 63) & 1) }
func (s unitSet) has(unit int) bool { return s.bit(unit) == 1 }
func (s unitSet) add(unit int)      { s[unit>>6] |= 1 << (unit & 63) }
func (s unitSet) flip(unit int)     { s[unit>>6] ^= 1 << (unit & 63) }

func (s unitSet) each(visit func(unit int)) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

// setToAll makes it the set of all units of a net.
func (s unitSet) setToAll(units int) {
	for i := range s {
		s[i] = ^uint64(0) >> max(0, 64*(i+1)-units)
	}
}

// counting is 0, 1, 2, … for as far as any net needs. All runs share it.
var counting = sync.OnceValue(func() []int32 { return lists.Below[int32](MaxUnits) })

// countdown is MaxUnits, …, 2, 1.
var countdown = sync.OnceValue(func() []int32 {
	return lists.Map(counting(), func(i int32) int32 { return MaxUnits - i })
})
