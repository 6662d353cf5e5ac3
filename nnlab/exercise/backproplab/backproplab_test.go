package backproplab_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	check "github.com/nnlab-go/course/nnlab/exercise/backproplab"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

var (
	wages = nnlab.Dataset("wages").Inputs("education_years", "age", "female", "south").Outputs("wage_usd_per_hour", "union_member")
	votes = nnlab.Dataset("votes").Shares("valid_votes", "pvda", "vvd", "cda", "d66", "groenlinks", "sgp").
		Inputs("pvda_share", "vvd_share", "cda_share", "d66_share").Outputs("groenlinks_share", "sgp_share")
)

func chain(sizes ...int) *workspace.Backprop {
	ws := workspace.NewBackprop(1)
	for i, size := range sizes {
		if layer := ws.InsertLayer(string(rune('a'+i)), size, 1); i > 0 {
			ws.InsertTract(layer, ws.Layers()[i-1])
		}
	}
	return ws
}

func TestTheory(t *testing.T) {
	testkit.Right(t, check.OrUnit(1, 1, 0), check.OrUnit(3, 0.6, -0.5), check.OneUpdate(0.5, 0.75))
	testkit.Blank(t, check.OrUnit(1, 1, nnlab.Todo), check.OneUpdate(nnlab.Todo, nnlab.Todo))
	testkit.Wrong(t, "a = 0 and b = 1 your unit gives 0", check.OrUnit(1, 1, -1))
	testkit.Wrong(t, "total input u", check.OneUpdate(0, 0.75))
	testkit.Wrong(t, "old weight", check.OneUpdate(0.5, 0.25))
}

func TestTasksAndNets(t *testing.T) {
	testkit.Right(t, check.Task(wages), check.TwoLayers(wages, chain(4, 2)), check.ThreeLayers(wages, chain(4, 7, 2)))
	testkit.Blank(t, check.Task(dataset.Task{}), check.TwoLayers(dataset.Task{}, chain()), check.ThreeLayers(wages, nil))
	testkit.Wrong(t, "you have 4 and 1", check.Task(wages.Outputs("married")))
	testkit.Wrong(t, "receiver first", check.TwoLayers(wages, chain(2, 4)))
	testkit.Wrong(t, "5 input", check.TwoLayers(wages, chain(5, 2)))
	testkit.Wrong(t, "needs 3 layers", check.ThreeLayers(wages, chain(4, 2)))
	loose := chain(4, 2)
	loose.InsertLayer("hidden", 3, 1)
	testkit.Wrong(t, "one chain", check.ThreeLayers(wages, loose))
}

func TestRuns(t *testing.T) {
	ws, other := chain(4, 2), chain(4, 2)
	run := ws.Train(wages, backprop.Schedule{Epochs: 200, Tests: 4})
	testkit.Right(t, check.Trained(ws, run), check.BestInputs(run, []string{"Education_years", "none"}))
	testkit.Blank(t, check.Trained(ws, backprop.Run{}), check.BestInputs(backprop.Run{}, nnlab.Todo), check.WorstCases(run, nnlab.Todo), check.Sizes([]backprop.Run{}))
	testkit.Wrong(t, "another net", check.Trained(other, run))
	testkit.Wrong(t, "6 checkpoints", check.Trained(other, other.Train(wages, backprop.Schedule{Epochs: 10, Tests: 5})))
	testkit.Wrong(t, "than south does", check.BestInputs(run, []string{"south", "none"}))
	testkit.Wrong(t, "each of the 2", check.BestInputs(run, []string{"age"}))

	run = backprop.Train(votes, backprop.Config{Eta: 0.5, Epochs: 200, Seed: 1})
	testkit.Right(t, check.BestInputs(run, []string{"d66_share", "cda_share"}), check.WorstCases(run, []int{87, 331, 247}))
	byWeight, byItself := check.BestInputs(run, []string{"d66_share", "cda_share"}), check.BestInputs(run, []string{"d66_share", "d66_share"})
	testkit.Right(t, byItself)
	testkit.Contains(t, byWeight.Message, "leans most on cda_share, although")
	testkit.Contains(t, byItself.Message, "By itself d66_share predicts sgp_share best")
	testkit.Wrong(t, "than vvd_share does", check.BestInputs(run, []string{"d66_share", "vvd_share"}))
	testkit.Wrong(t, "run is still empty", check.BestInputs(backprop.Run{}, []string{"none"}), check.WorstCases(backprop.Run{}, []int{1, 2, 3}))
	testkit.Wrong(t, "task is still empty", check.TwoLayers(dataset.Task{}, chain(4, 2)), check.BestPair(dataset.Task{}, 1, 100))
	testkit.Wrong(t, "some input is helping", check.BestInputs(run, []string{"none", "cda_share"}))
	testkit.Wrong(t, "Case 1 is not", check.WorstCases(run, []int{1, 87, 331}))
	testkit.Wrong(t, "three different", check.WorstCases(run, []int{87, 87, 87}))

	twins := nnlab.Dataset("twins").Inputs("head_circumference_cm", "brain_volume_cm3").Outputs("full_scale_iq")
	run = backprop.Train(twins, backprop.Config{Eta: 0.5, Epochs: 200, Seed: 1})
	testkit.Right(t, check.BestInputs(run, []string{"none"}))
	testkit.Wrong(t, "with its baseline", check.BestInputs(run, []string{"head_circumference_cm"}))
}

func TestSizes(t *testing.T) {
	train := func(hidden, seed int) backprop.Run {
		return backprop.Train(wages, backprop.Config{Hidden: hidden, Eta: 0.1, Epochs: 1, Seed: seed})
	}
	testkit.Right(t, check.Sizes([]backprop.Run{train(100, 1), train(1, 1), train(2, 1)}))
	testkit.Wrong(t, "same seed", check.Sizes([]backprop.Run{train(1, 1), train(2, 2), train(100, 1)}))
	longer := backprop.Train(wages, backprop.Config{Hidden: 2, Eta: 0.1, Epochs: 2, Seed: 1})
	testkit.Wrong(t, "numbers of epochs", check.Sizes([]backprop.Run{train(1, 1), longer, train(100, 1)}))
	testkit.Wrong(t, "size 2", check.Sizes([]backprop.Run{train(1, 1), train(100, 1)}))
	testkit.Wrong(t, "one hidden layer", check.Sizes([]backprop.Run{train(0, 1)}))
}

func TestTuning(t *testing.T) {
	testkit.Right(t, check.BestPair(votes, 0.3, 500), check.BestPair(votes, 1, 100), check.BestPair(wages, 0.1, 100), check.BestThree(votes, 1, 500, 8))
	testkit.Blank(t, check.BestPair(dataset.Task{}, nnlab.Todo, nnlab.Todo))
	testkit.Wrong(t, "others reach", check.BestPair(votes, 0.03, 100), check.BestPair(votes, 30, 100), check.BestThree(votes, 1, 100, 1))
	testkit.Wrong(t, "at least one node", check.BestThree(votes, 1, 100, 0))
}
