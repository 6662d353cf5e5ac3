package sequences_test

import (
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	check "github.com/nnlab-go/course/nnlab/exercise/sequences"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// idealWords has a column for each class, which says whether the word is in it.
func idealWords() dataset.Table {
	classes := classics.WordClasses()
	words := slices.Concat(classes[0].Words, classes[1].Words)
	table := dataset.New(dataset.Texts("word", words))
	for i, class := range classes {
		table = table.Derive(class.Name, func(r dataset.Row) float64 {
			if !slices.Contains(class.Words, r.Text("word")) {
				return 0
			}
			return []float64{100, 100, 10, 10, 1}[min(i, 4)]
		})
	}
	return table
}

func TestChecks(t *testing.T) {
	trained := func(context bool) backprop.Run {
		return backprop.Train(classics.XORStream(20, 1).PredictNext("bit"), backprop.Config{Hidden: 2, Context: context, Eta: 0.5, Epochs: 1, Seed: 1})
	}
	testkit.Right(t, check.Predictable("Third", 0.5), check.Control(trained(false)), check.AfterAWord(1, 0.33), check.Branches(idealWords(), 10, 10))
	testkit.Blank(t, check.Control(nnlab.Todo))
	testkit.Wrong(t, "toss of a coin", check.Predictable("second", 0.5))
	testkit.Wrong(t, "error of 0.500", check.Predictable("third", 1))
	testkit.Wrong(t, "still has its context", check.Control(trained(true)))
	testkit.Wrong(t, "Which letters", check.AfterAWord(0, 0.33))
	testkit.Wrong(t, "take the mean", check.AfterAWord(1, 0.5))
	testkit.Wrong(t, "say yes", check.Branches(idealWords(), 9, 10))
	testkit.Wrong(t, "count again", check.Branches(idealWords(), 10, 6))
}
