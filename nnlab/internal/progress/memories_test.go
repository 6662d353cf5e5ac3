package progress_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// Each call would take from minutes to years if it did not notice the interrupt.
func TestLongCallsReturnWhatTheyHaveAfterAnInterrupt(t *testing.T) {
	const endless = 1 << 60
	p := pattern.Random(20, 20, 1)
	net, hot := hopfield.Store(hopfield.Lab, p), hopfield.Temperature(1)
	chaser := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}, {-1, 0}})
	simulated := func(run func(*macgregor.Net, int)) string {
		cells := macgregor.New(1)
		cells.AddLayer("cells", 1000)
		run(cells, 1e9)
		return fmt.Sprint("partly: ", cells.Time() > 0 && cells.Time() < 1e9)
	}
	stored := func(rule hopfield.Rule, side int) string {
		const count = 1_000_000
		times := hopfield.Store(rule, slices.Repeat([]pattern.Pattern{pattern.Random(side, side, 1)}, count)...).Stored()[0].Times
		return fmt.Sprint("partly: ", times > 0 && times < count)
	}
	for name, c := range map[string]struct {
		call func() string
		want string
	}{
		"Recall": {func() string { return net.Recall(p, hot, hopfield.Limit(endless)).String() }, "Interrupted after"},
		"Recall in a cycle": {func() string {
			return chaser.Recall(pattern.Of(1, 1), hopfield.Synchronous(), hopfield.Limit(endless)).String()
		}, "Interrupted after"},
		"Test": {func() string {
			return net.Test([]pattern.Pattern{p}, hot, hopfield.Repeats(1_000_000)).Figure().String()
		}, "The test was interrupted with"},
		"Hebb's rule":    {func() string { return stored(hopfield.Lab, 40) }, "partly: true"},
		"Storkey's rule": {func() string { return stored(hopfield.Storkey, 20) }, "partly: true"},
		"Act":            {func() string { return simulated((*macgregor.Net).Act) }, "partly: true"},
		"Cycle":          {func() string { return simulated((*macgregor.Net).Cycle) }, "partly: true"},
		"Simulate": {func() string {
			load := willshaw.Load{Inputs: 2000, Outputs: 2000, ActiveInputs: 1000, ActiveOutputs: 1000, Pairs: willshaw.MaxPairs}
			return load.Simulate(1).Figure().String()
		}, "Interrupted before the end"},
	} {
		t.Run(name, func(t *testing.T) {
			progress.InterruptUnderWay(t)
			testkit.Contains(t, c.call(), c.want)
		})
	}
}

func TestAnInterruptedTestScoresOnlyTheRunsThatEnded(t *testing.T) {
	p := pattern.Random(64, 64, 1)
	net := hopfield.Store(hopfield.Lab, p)
	progress.InterruptUnderWay(t)
	test := net.Test([]pattern.Pattern{p}, hopfield.Noise(0.1), hopfield.Repeats(20_000), hopfield.Seed(1))
	results := test.Results(0)
	testkit.Equal(t, "the last run", results[len(results)-1].Stop, hopfield.Interrupted)
	testkit.Equal(t, "share", test.Share(), 1)
}
