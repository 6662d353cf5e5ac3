package vec

import (
	"math"
	"math/bits"

	"github.com/nnlab-go/course/nnlab/internal/random"
)

// A Chance is a probability that rises from 0 to 1 with some number z, made quick to draw by.
type Chance struct {
	at      func(z float64) float64
	reaches [257]float64 // the z at which it reaches b/256
}

// NewChance takes a function that does all but 1/256 of its rising between −64 and 64.
func NewChance(at func(z float64) float64) *Chance {
	c := &Chance{at: at}
	for b := 1; b < 256; b++ {
		z, share := 0.0, float64(b)/256
		for step := 32.0; step > 1e-15 && at(z) != share; step /= 2 {
			z += math.Copysign(step, share-at(z))
		}
		c.reaches[b] = z
	}
	c.reaches[0], c.reaches[256] = math.Inf(-1), math.Inf(1)
	return c
}

// AppendDrawn appends each i to chosen with the probability at z[i].
//
// It draws only the first 8 bits of each uniform number, and compares them through
// the table. The rest is drawn for the 1 in 256 that those bits leave open, so the
// probabilities are exact.
func (c *Chance) AppendDrawn(chosen []int32, z []float64, s *random.Stream) []int32 {
	for first := 0; first < len(z); first += 8 {
		eight, draws := z[first:], s.Uint64()
		open := uint(1)<<min(len(eight), 8) - 1
		if len(eight) >= 8 {
			open = c.notRuledOut((*[8]float64)(eight), draws)
		}
		for ; open != 0; open &= open - 1 {
			k := bits.TrailingZeros(open)
			b := draws >> (8 * k) & 255
			if v := eight[k]; v > c.reaches[b] && (v >= c.reaches[b+1] || float64(b)+s.Float64() < 256*c.at(v)) {
				chosen = append(chosen, int32(first+k))
			}
		}
	}
	return chosen
}

// notRuledOut has a bit for each z whose chance is above its byte of draws.
func (c *Chance) notRuledOut(z *[8]float64, draws uint64) uint {
	bit := func(k uint) uint {
		var above uint
		if z[k] > c.reaches[uint8(draws>>(8*k))] {
			above = 1
		}
		return above << k
	}
	return bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5) | bit(6) | bit(7)
}
