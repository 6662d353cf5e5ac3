package hopfield

import (
	"math/bits"
	"sync"
)

// A unitSet has a bit for each unit, as in a pattern.
type unitSet []uint64

func (s unitSet) bit(unit int) int8 { return int8(s[unit>>6] >> (unit & 63) & 1) }
func (s unitSet) has(unit int) bool { return s.bit(unit) == 1 }
func (s unitSet) add(unit int)      { s[unit>>6] |= 1 << (unit & 63) }
func (s unitSet) flip(unit int)     { s[unit>>6] ^= 1 << (unit & 63) }

// appendUnits lists the units whose bits are 1 in word i of a set.
func appendUnits(units []int32, i int, word uint64) []int32 {
	for ; word != 0; word &= word - 1 {
		units = append(units, int32(64*i+bits.TrailingZeros64(word)))
	}
	return units
}

// counting is 0, 1, 2, … for as far as any net needs. All runs share it.
var counting = sync.OnceValue(func() []int32 {
	units := make([]int32, MaxUnits)
	for i := range units {
		units[i] = int32(i)
	}
	return units
})
