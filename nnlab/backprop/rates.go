package backprop

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Runs is trainings that differ only in their learning rate.
type Runs []Run

// TrainRates is [Train] with each of several learning rates in place of the
// config's Eta. All get the same starting weights, test cases and order of cases.
func TrainRates(task dataset.Task, config Config, etas ...float64) Runs {
	mistake.UnlessWithin("the number of learning rates", len(etas), 1, 1000)
	config.Seed = random.OrFresh(config.Seed)
	cases := task.Prepare()
	runs := make(Runs, len(etas))
	config.build(cases).checkMemory(len(etas) * (config.schedule().checked().Tests + 1))
	progress.Track("Training", len(etas), func(job *progress.Job) {
		parallel.For(len(etas), func(i int) {
			net := config.build(cases)
			net.Eta = etas[i]
			runs[i] = net.train(cases, config.schedule())
			job.Advance(1)
		})
	})
	return runs
}
