// Package random gives the models seeded streams of random numbers. A stream is
// one word, so it is saved with its model, costs nothing to split per job, and
// gives the same numbers in every version of Go and on every processor.
package random

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Draw is where fresh seeds come from. Marking replaces it, to get the same ones each time.
var Draw = rand.IntN

// Fresh draws a seed that is short enough to type again. It is never 0.
func Fresh() int { return 1 + Draw(999_999) }

// OrFresh returns seed, or a fresh one if a setting left it at 0.
func OrFresh(seed int) int { return cmp.Or(seed, Fresh()) }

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

// Between is uniform in [low, high).
func (s *Stream) Between(low, high float64) float64 {
	return low + float64((high-low)*s.Float64()) // the conversion rounds the product, which Arm would not
}

// IntN is uniform over 0 to n-1, with a bias below n/2⁶⁴.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// After is the stream as it will be after so many draws.
func (s Stream) After(draws int) Stream { return s + Stream(draws)*golden }

// Perm returns 0 to n-1 in a random order.
func (s *Stream) Perm(n int) []int {
	order := lists.Below[int](n)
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

// FlipBits flips each of the first count bits of words with probability p. With one
// stream, a higher p flips the same bits and more.
func (s Stream) FlipBits(words []uint64, count int, p float64) {
	for i := range words {
		all := ^uint64(0) >> max(0, 64*(i+1)-count)
		if p < 1 {
			all = s.Split(i).below(uint64(p*(1<<64)), all)
		}
		words[i] ^= all
	}
}

// below draws a uniform number for each bit that is undecided, and returns the bits
// whose number is below a fraction. It compares all of them at once, digit by digit,
// and so needs about 8 draws.
func (s Stream) below(digits, undecided uint64) (ones uint64) {
	for digits != 0 && undecided != 0 {
		for range 3 { // asking after each digit would be slower
			digit := -(digits >> 63)
			s += golden
			differ := undecided & (mix(uint64(s)) ^ digit)
			ones, undecided, digits = ones|differ&digit, undecided&^differ, digits<<1
		}
	}
	return ones
}
