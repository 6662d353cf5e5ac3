package pattern

import (
	"math/bits"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Equal reports whether p and q have the same units on, whatever their names and shapes.
func (p Pattern) Equal(q Pattern) bool { return p.Len() == q.Len() && slices.Equal(p.words, q.words) }

// Hamming is the number of units in which two patterns differ.
func Hamming(p, q Pattern) int {
	sameSize(p, q)
	distance := 0
	for i, word := range p.words {
		distance += bits.OnesCount64(word ^ q.words[i])
	}
	return distance
}

// Overlap is the share of units in which two patterns agree, minus the share in
// which they differ: 1 if they are equal, about 0 if unrelated, -1 if inverse.
func Overlap(p, q Pattern) float64 {
	return float64(p.Len()-2*Hamming(p, q)) / float64(p.Len())
}

// Similarity holds the overlap of each pattern with each other one.
type Similarity struct {
	Names    []string
	Overlaps [][]float64
}

// maxCompared patterns give overlaps that take 200 MB.
const maxCompared = 5000

// Similarities compares every pair of at most 5,000 patterns.
func Similarities(patterns ...Pattern) Similarity {
	if len(patterns) < 2 {
		mistake.Panicf("similarities need at least 2 patterns, not %d", len(patterns))
	}
	if len(patterns) > maxCompared {
		mistake.Panicf("similarities take at most %d patterns, not %d: compare a part of them, or use Overlap on the pairs that you need", maxCompared, len(patterns))
	}
	overlapsOf := func(p Pattern) []float64 {
		return lists.Map(patterns, func(q Pattern) float64 { return Overlap(p, q) })
	}
	return Similarity{Names: Names(patterns), Overlaps: lists.Map(patterns, overlapsOf)}
}

// Means returns each pattern's mean overlap with the others.
func (s Similarity) Means() []float64 {
	means := make([]float64, len(s.Overlaps))
	for i, row := range s.Overlaps {
		for j, overlap := range row {
			if j != i {
				means[i] += overlap / float64(len(row)-1)
			}
		}
	}
	return means
}

func sameSize(p, q Pattern) {
	if p.Len() != q.Len() || p.Len() == 0 {
		mistake.Panicf("one pattern has %d units but the other has %d", p.Len(), q.Len())
	}
}
