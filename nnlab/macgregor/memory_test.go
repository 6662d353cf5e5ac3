package macgregor_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestANetWithInhibitionLearnsAPatternAndCompletesIt(t *testing.T) {
	for seed := range 20 {
		p := pattern.Sparse(10, 10, 28, seed)
		cue := p.Partial(0.5, seed)
		recall := func(inhibition float64, lesson int) pattern.Pattern {
			net := macgregor.New(seed)
			cells, brakes := net.AddLayer("cells", 10, 10), net.AddLayer("brakes", 20)
			net.Connect(cells, cells, macgregor.RandomWeights(0, 0.001), macgregor.Rate(0.0001), macgregor.MaxWeight(0.002))
			net.Connect(brakes, cells, macgregor.RandomWeights(0, 0.003))
			net.Connect(cells, brakes, macgregor.Weight(inhibition), macgregor.Inhibitory())
			cells.Present(p, 0.1)
			net.Run(lesson)
			net.Reset()
			net.Learning = false
			cells.Present(cue, 0.1)
			return net.Run(200).Fired(cells)
		}
		testkit.Equal(t, "before learning", recall(0.02, 0).String(), cue.String())
		testkit.Equal(t, "after learning", recall(0.02, 500).String(), p.String())
		testkit.Equal(t, "neurons that fire without inhibition", recall(0, 500).Count(), 100)
	}
}
