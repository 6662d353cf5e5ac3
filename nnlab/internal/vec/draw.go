package vec

import "github.com/nnlab-go/course/nnlab/internal/random"

// DrawBelow does draws[i] = s.IntN(bounds[i]).
func DrawBelow(draws, bounds []int32, s *random.Stream) {
	bounds = bounds[:len(draws)]
	stream, done := *s, 0 // a local copy can stay in a register
	if useAVX2 {
		drawBelow(draws, bounds, uint64(stream))
		done = len(draws) &^ 3
		stream = stream.After(done)
	}
	for i := done; i < len(draws); i++ {
		draws[i] = int32(stream.IntN(int(bounds[i])))
	}
	*s = stream
}
