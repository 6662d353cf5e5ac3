package macgregor

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
)

// wire draws the gaps between a sender's receivers, so that its time follows the
// number of connections and not the number of pairs.
func (t *Tract) wire(density float64, room int) {
	t.starts = make([]int32, t.from.Len()+1)
	if density == 0 {
		return
	}
	receivers, net, gaps := make([]int32, 0, room), t.to.net, newGaps(density)
	net.drawn = net.drawn || density < 1
	for j := range t.from.Len() {
		own := -1
		if t.to == t.from {
			own = j
		}
		receivers = gaps.appendRow(receivers, t.to.Len(), own, &net.stream)
		t.starts[j+1] = int32(len(receivers))
	}
	t.receivers = receivers
}

func (t *Tract) drawWeights(low, high float64) {
	if high == low || len(t.receivers) == 0 {
		t.weights = slices.Repeat([]float64{low}, len(t.receivers))
		return
	}
	weights, stream := make([]float64, len(t.receivers)), *t.to.net.draws() // a local copy can stay in a register
	for k := range weights {
		weights[k] = stream.Between(low, high)
	}
	t.weights = weights
	t.to.net.stream = stream
}

// gaps turns a uniform number u into how many pairs are passed over before the next
// connection: ln(1 − u)/ln(1 − density), rounded down. A table spares most logarithms.
type gaps struct {
	density, perLog float64
	table           [gapCells]int16 // 1 + the gap, where that is the same throughout a cell of u
}

const gapCells = 2048

func newGaps(density float64) *gaps {
	g := &gaps{density: density, perLog: 1 / math.Log1p(-density)}
	left := float64(gapCells) // the cells of u that give this gap or a longer one
	for gap := int16(0); density < 1 && left*density >= 1; gap++ {
		for cell := int(math.Ceil(gapCells - left)); cell < int(gapCells-left*(1-density)); cell++ {
			g.table[cell] = 1 + gap
		}
		left *= 1 - density
	}
	return g
}

// appendRow appends the receivers of one sender, out of count, but never its own.
func (g *gaps) appendRow(receivers []int32, count, own int, s *random.Stream) []int32 {
	stream := *s
	for i := -1; i < count; {
		step := 1
		if g.density < 1 {
			u := stream.Float64()
			step = int(g.table[uint(int(u*gapCells))%gapCells])
			if step == 0 {
				step = 1 + int(min(math.Log(1-u)*g.perLog, MaxNeurons))
			}
		}
		i += step
		if i < count && i != own {
			receivers = append(receivers, int32(i))
		}
	}
	*s = stream
	return receivers
}
