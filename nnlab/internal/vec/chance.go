package vec

import (
	"math"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// logits holds the x at which the logistic function reaches b/256.
var logits = sync.OnceValue(func() *[257]float64 {
	return (*[257]float64)(lists.Make(257, func(b int) float64 { return math.Log(float64(b) / float64(256-b)) }))
})

// AppendByChance appends each i to chosen with probability 1/(1 + e^−((x[i] − level)/scale)).
//
// It draws only the first 8 bits of each uniform number, and compares them through
// a table. The rest is drawn for the 1 in 256 that those bits leave open, so the
// probabilities are exact.
func AppendByChance(chosen []int32, x []float64, level, scale float64, s *random.Stream) []int32 {
	table, perScale := logits(), 1/scale
	for first := 0; first < len(x); first += 8 {
		draws := s.Uint64()
		for k, v := range x[first:min(first+8, len(x))] {
			z, b := (v-level)*perScale, draws&255
			draws >>= 8
			if z > table[b] && (z >= table[b+1] || float64(b)+s.Float64() < 256/(1+math.Exp(-z))) {
				chosen = append(chosen, int32(first+k))
			}
		}
	}
	return chosen
}
