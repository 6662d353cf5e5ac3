// Package random gives the models seeded streams of random numbers. A stream is
// one word, so it is saved with its model, costs nothing to split per job, and
// gives the same numbers in every version of Go.
package random

import (
	"math/bits"
	"math/rand/v2"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Fresh draws a seed that is short enough to type again. It is never 0.
func Fresh() int { return 1 + rand.IntN(999_999) }

// OrFresh returns seed, or a fresh one if a setting left it at 0.
func OrFresh(seed int) int {
	if seed == 0 {
		return Fresh()
	}
	return seed
}

// Optional returns the seed that a call was given as its optional last argument,
// or else a fresh one.
func Optional(seed []int) int {
	if len(seed) > 1 {
		mistake.Panicf("give one seed or none, not %d", len(seed))
	}
	if len(seed) == 0 {
		return Fresh()
	}
	return seed[0]
}

// Stream is the SplitMix64 generator of Steele, Lea and Flood (2014).
type Stream uint64

// New returns the stream of a seed.
func New(seed int) Stream { return Stream(mix(uint64(seed))) }

// Split returns the independent stream of one job, without drawing from s. Work
// that is split by job gives the same result on any number of cores.
func (s Stream) Split(job int) Stream { return Stream(mix(uint64(s) ^ mix(uint64(job)+golden))) }

const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 makes a Stream a rand.Source, for the distributions that it lacks.
func (s *Stream) Uint64() uint64 {
	*s += golden
	return mix(uint64(*s))
}

// Float64 is uniform in [0, 1).
func (s *Stream) Float64() float64 { return float64(int64(s.Uint64()>>11)) / (1 << 53) }

// IntN is uniform over 0 to n-1, with a bias below n/2⁶⁴.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// After is the stream as it will be after so many draws.
func (s Stream) After(draws int) Stream { return s + Stream(draws)*golden }

// Perm returns 0 to n-1 in a random order.
func (s *Stream) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	Shuffle(s, order)
	return order
}

// Shuffle puts items in a random order.
func Shuffle[T any](s *Stream, items []T) {
	stream := *s // a local copy can stay in a register
	for i := len(items) - 1; i > 0; i-- {
		j := stream.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	*s = stream
}

// Bits returns 64 bits, each of which is 1 with probability p. It compares 64
// uniform numbers with p at once, digit by digit, and so needs about 8 draws.
func (s *Stream) Bits(p float64) uint64 {
	if p >= 1 {
		return ^uint64(0)
	}
	ones, undecided := uint64(0), ^uint64(0)
	for digits := uint64(p * (1 << 64)); digits != 0 && undecided != 0; digits <<= 1 {
		digit := -(digits >> 63)
		differ := undecided & (s.Uint64() ^ digit)
		ones |= differ & digit
		undecided &^= differ
	}
	return ones
}
