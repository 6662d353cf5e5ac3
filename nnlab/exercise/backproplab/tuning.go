package backproplab

import (
	"math"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/experiment"
)

// BestPair checks that a rate and a number of epochs are about as good, for a
// two-layer net, as any that a search of its own finds.
func BestPair(task dataset.Task, eta, epochs any) exercise.Verdict {
	return exercise.Check("3.1c", func() exercise.Verdict {
		return judgeSettings(task, backprop.Config{Eta: exercise.Number(eta), Epochs: exercise.Whole(epochs)}, 0)
	}, eta, epochs)
}

// BestThree is [BestPair] for a net with a hidden layer.
func BestThree(task dataset.Task, eta, epochs, hidden any) exercise.Verdict {
	return exercise.Check("3.2c", func() exercise.Verdict {
		if exercise.Whole(hidden) < 1 {
			return exercise.Hint("The hidden layer needs at least one node.")
		}
		return judgeSettings(task, backprop.Config{Eta: exercise.Number(eta), Epochs: exercise.Whole(epochs), Hidden: exercise.Whole(hidden)}, 6)
	}, eta, epochs, hidden)
}

// judgeSettings compares the student's test error with that of each rival
// setting, split by split. Only a rival that wins clearly, and by more than luck, counts.
func judgeSettings(task dataset.Task, mine backprop.Config, rivalHidden int) exercise.Verdict {
	needsTask(task)
	const splits, tests, casesShown = 4, 10, 120_000
	rivalEpochs := tests * min(100, max(1, casesShown/task.Prepare().Len()/tests))
	results := experiment.Repeats(splits).Seed(1).Run(func(t experiment.Trial) {
		config := mine
		config.Tests, config.Seed = 1, t.Seed
		own := backprop.Train(task, config).TestError()
		rivals := backprop.Config{Hidden: rivalHidden, Epochs: rivalEpochs, Tests: tests, Seed: t.Seed}
		for _, run := range backprop.TrainRates(task, rivals, 0.03, 0.3, 1, 3) {
			for _, c := range run.Checkpoints[1:] {
				at := t.At("eta", run.Eta()).At("epochs", c.Epoch)
				at.Record("lead", own-run.Until(c.Epoch).TestError())
				at.Record("own", own)
				at.Record("baseline", run.BaselineError())
			}
		}
	})
	own := results.Of("own").Mean()
	if math.IsNaN(own) {
		return exercise.Hint("With these settings the net diverges. Try a lower rate.")
	}
	// An honest search picks a lucky setting now and then, which must pass too.
	clearly := max(0.02*own, 0.25*(results.Of("baseline").Mean()-own))
	for _, rival := range results.Settings() {
		if luck := 2 * rival.Spread / math.Sqrt(splits); rival.Mean > max(clearly, luck) {
			return exercise.Hint("On %d other splits your settings give a scaled test error of %.4f, but others reach %.4f. Is your best at an edge of what you tried?",
				splits, own, own-results.Highest().Mean)
		}
	}
	return exercise.Right("On %d other splits your settings give a scaled test error of %.4f, and the check's own search found nothing clearly better.", splits, own)
}
