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
	first, width := nets[0].tracts[0], l.cases.Outputs.Len()
	abreast := func(rows []float64) (wide []float64) {
		for row := range slices.Chunk(rows, width) {
			for range nets {
				wide = append(wide, row...)
			}
		}
		return wide
	}
	wide := New(nets[0].seed)
	wide.Settings, wide.Eta = nets[0].Settings, 1
	tract := wide.Connect(wide.AddLayer("output", width*len(nets)), wide.AddLayer("input", first.from.Len()))
	tract.weights, tract.to.biases.weights = abreast(first.weights), abreast(first.to.biases.weights)
	runs := make(Runs, len(nets))
	for i, n := range nets {
		l.check(n)
		runs[i] = l.newRun()
		tract.to.rates = append(tract.to.rates, slices.Repeat([]float64{n.Eta}, width)...)
	}

	shared := l
	shared.targets = abreast(l.targets)
	shared.follow(wide, func(epoch int) bool {
		for i, n := range nets {
			n.stream = wide.stream
			n.tracts[0].connections = tract.columns(i, len(nets), width)
			n.tracts[0].to.biases = tract.to.biases.columns(i, len(nets), width)
			if runs[i].Stopped != Diverged {
				runs[i].test(n, l, epoch)
			}
		}
		return true
	})
	return runs
}

// columns returns the part that belongs to net i of count, each width units wide.
func (c connections) columns(i, count, width int) connections {
	pick := func(wide []float64) (own []float64) {
		for row := range slices.Chunk(wide, count*width) {
			own = append(own, row[i*width:][:width]...)
		}
		return own
	}
	return connections{pick(c.weights), pick(c.changes)}
}
