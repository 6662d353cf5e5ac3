package interference_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	check "github.com/nnlab-go/course/nnlab/exercise/interference"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestChecks(t *testing.T) {
	lists := classics.PairedLists(1)
	config := backprop.Config{Hidden: 50, Eta: 0.2, Rule: backprop.CrossEntropy, Epochs: 100, AllCases: true, Seed: 1}
	first := backprop.Train(lists.AB, config)
	then := func(task dataset.Task, epochs int) backprop.Run {
		return first.Net().Train(task, backprop.Schedule{Epochs: epochs, AllCases: true})
	}
	ab, ac := []float64{1, 0.5, 0.125, 0}, []float64{0, 0.25, 0.5, 1}
	results := experiment.Vary("left", 0.1, 0.3).Run(func(t experiment.Trial) { t.Record("A–B", t.Number("left")) })

	testkit.Right(t, check.HalfWay(ab, ac, 2, 0.13), check.NewCues(lists, first, then(lists.DC, 50)),
		check.BestSetting(results, 0.3), check.Cured(lists, first, then(lists.Both, 100)))
	testkit.Blank(t, check.NewCues(lists, first, nnlab.Todo), check.Cured(lists, first, nnlab.Todo))
	testkit.Wrong(t, "first reaches 0.5", check.HalfWay(ab, ac, 3, 0))
	testkit.Wrong(t, "as a share", check.HalfWay(ab, ac, 2, 1))
	testkit.Wrong(t, "never gets half", check.HalfWay(ab[:2], ac[:2], 1, 0.5))
	testkit.Wrong(t, "Change the task", check.NewCues(lists, first, then(lists.AC, 50)))
	testkit.Wrong(t, "more epochs", check.NewCues(lists, first, then(lists.DC, 1)), check.Cured(lists, first, then(lists.Both, 1)))
	testkit.Wrong(t, "highest number", check.BestSetting(results, 0.2))
	testkit.Wrong(t, "Which task has both", check.Cured(lists, first, then(lists.AC, 10)))
	testkit.Wrong(t, "begin with first.Net()", check.Cured(lists, first, backprop.Train(lists.Both, config)))
	testkit.Wrong(t, "first is still empty", check.Cured(lists, backprop.Run{}, first))
}
