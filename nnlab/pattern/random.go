package pattern

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Random returns a pattern in which each unit is on with probability one half.
//
// Like the other random patterns, it takes a seed as an optional last argument.
// With none it draws a fresh one, which shows under its picture.
func Random(rows, columns int, seed ...int) Pattern {
	return seeded(seed, func(stream random.Stream) Pattern {
		return AllOff(rows, columns).mapped(func(int, uint64) uint64 { return stream.Uint64() })
	})
}

// Sparse returns a pattern in which exactly active units, chosen at random, are on.
func Sparse(rows, columns, active int, seed ...int) Pattern {
	return seeded(seed, func(stream random.Stream) Pattern {
		p := AllOff(rows, columns)
		mistake.UnlessWithin("the number of active units", active, 0, p.Len())
		for _, unit := range stream.Choose(active, p.Len()) {
			p.flip(int(unit))
		}
		return p
	})
}

// Noisy returns the pattern with each unit flipped with probability rate. With
// one seed, a higher rate flips the same units and more.
func (p Pattern) Noisy(rate float64, seed ...int) Pattern {
	mistake.UnlessRate("the noise rate", rate)
	return seeded(seed, func(stream random.Stream) Pattern {
		noisy := p.copied()
		stream.FlipBits(noisy.words, p.Len(), rate)
		return noisy
	})
}

// Partial returns the pattern with a share of its active units, chosen at
// random, turned off.
func (p Pattern) Partial(leaveOut float64, seed ...int) Pattern {
	mistake.UnlessRate("the share to leave out", leaveOut)
	return seeded(seed, func(stream random.Stream) Pattern {
		active := make([]int32, 0, p.Count())
		for unit := range p.Active() {
			active = append(active, int32(unit))
		}
		random.Shuffle(&stream, active)
		partial := p.copied()
		for _, unit := range active[:int(math.Round(leaveOut*float64(len(active))))] {
			partial.flip(int(unit))
		}
		return partial
	})
}

func seeded(seed []int, build func(random.Stream) Pattern) Pattern {
	chosen := random.Optional(seed)
	p := build(random.New(chosen))
	if len(seed) == 0 {
		p.freshSeed = chosen
	}
	return p
}
