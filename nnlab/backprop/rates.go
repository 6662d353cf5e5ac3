package backprop

import (
	"slices"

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
	nets := make([]*Net, len(etas))
	for i, eta := range etas {
		config.Eta = eta
		nets[i] = config.build(cases)
		nets[i].checkMemory(len(etas) * (config.schedule().checked().Tests + 1))
	}
	if len(nets[0].layers) == 2 {
		return trainAbreast(nets, newLesson(nets[0], cases, config.schedule()))
	}
	runs := make(Runs, len(nets))
	progress.Track("Training", len(nets), func(job *progress.Job) {
		parallel.For(len(nets), func(i int) {
			runs[i] = nets[i].train(cases, config.schedule())
			job.Advance(1)
		})
	})
	return runs
}

// trainAbreast trains two-layer nets as one wide net with all their output
// units, which learn independently. That is several times as quick, because a
// narrow net leaves the processor waiting for each result.
func trainAbreast(nets []*Net, l lesson) Runs {
	first, width := nets[0].order[0], l.cases.Outputs.Len()
	wide := New(nets[0].seed)
	wide.Settings = nets[0].Settings
	all := wide.Connect(wide.AddLayer("output", width*len(nets)), wide.AddLayer("input", first.senders)).to
	for from := range first.senders + 1 {
		copy(all.weights.Row(from), slices.Repeat(first.weights.Row(from), len(nets)))
	}
	wide.prepare()
	runs := make(Runs, len(nets))
	for i, n := range nets {
		newLesson(n, l.cases, l.Schedule)
		n.prepare()
		runs[i] = l.newRun()
		copy(all.etas[i*width:], n.order[0].etas)
	}

	shared := l
	shared.targets = make([]float64, 0, len(l.targets)*len(nets))
	for targets := range slices.Chunk(l.targets, width) {
		for range nets {
			shared.targets = append(shared.targets, targets...)
		}
	}
	shared.follow(wide, func(epoch int) bool {
		answers, own := wide.answers(l.inputs), make([]float64, len(l.targets))
		for i, n := range nets {
			n.stream = wide.stream
			n.order[0].copyFrom(all, i*width)
			if runs[i].Stopped != Diverged {
				for k := range own {
					own[k] = answers[(k/width*len(nets)+i)*width+k%width]
				}
				runs[i].test(n, l, epoch, own)
			}
		}
		return true
	})
	return runs
}

// copyFrom takes over the weights onto the units of a wider layer, from its unit first on.
func (l *Layer) copyFrom(wide *Layer, first int) {
	for from := range l.senders + 1 {
		if copy(l.weights.Row(from), wide.weights.Row(from)[first:]); l.changes != nil {
			copy(l.changes.Row(from), wide.changes.Row(from)[first:])
		}
	}
}
