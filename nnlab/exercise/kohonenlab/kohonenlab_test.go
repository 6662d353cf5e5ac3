package kohonenlab_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/kohonenlab"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
)

const todo = nnlab.Todo

func chain(data kohonen.Data, units int, sigma float64) kohonen.Run {
	return kohonen.Train(data, kohonen.Config{Width: units, Height: 1, Sigma: sigma, Seed: 1})
}

func TestChains(t *testing.T) {
	before, line := []float64{0.2, 0.5, 0.9}, kohonen.Line()
	low := line.Where(func(x []float64) bool { return x[0] < 0.25 })
	testkit.Right(t, check.Step(before, 0.6, 1, []float64{0.32, 0.55, 0.81}), check.Alone(chain(line, 10, 0.01)),
		check.BestError(0.025), check.Crowded(chain(line.Plus(low, low, low, low), 20, 0)))
	testkit.Blank(t, check.Step(before, 0.6, 1, todo), check.Alone(todo), check.BestError(todo), check.Crowded(kohonen.Run{}))
	testkit.Wrong(t, "from 0", check.Step(before, 0.6, 2, before))
	testkit.Wrong(t, "each of the 3", check.Step(before, 0.6, 1, before[:1]))
	testkit.Wrong(t, "unit 2", check.Step(before, 0.6, 1, []float64{0.32, 0.55, 0.99}))
	testkit.Wrong(t, "0 means the default", check.Alone(chain(line, 10, 0)))
	testkit.Wrong(t, "by luck", check.Alone(chain(line, 2, 0.01)))
	testkit.Wrong(t, "kohonen.Train", check.Alone(3))
	testkit.Wrong(t, "worst case", check.BestError(0.05))
	testkit.Wrong(t, "on average", check.BestError(0.027))
	testkit.Wrong(t, "more often", check.Crowded(chain(line, 20, 0)))
	testkit.Wrong(t, "whole line", check.Crowded(chain(low, 20, 0)))
}

func TestSheets(t *testing.T) {
	half := kohonen.Square().Where(func(x []float64) bool { return x[0] < x[1] })
	testkit.Right(t, check.Narrowest(1.5), check.Narrowest(2), check.Narrowest(3), check.Shape(kohonen.Train(half, kohonen.Config{Seed: 1})))
	testkit.Blank(t, check.Narrowest(todo), check.Shape(todo))
	testkit.Wrong(t, "folds", check.Narrowest(1), check.Narrowest(0))
	testkit.Wrong(t, "half of it", check.Narrowest(5))
	testkit.Wrong(t, "whole square", check.Shape(kohonen.Train(kohonen.Square(), kohonen.Config{Seed: 1})))
	testkit.Wrong(t, "not a chain", check.Shape(chain(half, 5, 0)))
}

func TestDigits(t *testing.T) {
	run, cues := chain(kohonen.Pictures(nnlab.Digits(0, 1)...), 2, 0), nnlab.Digits(0, 1, 2)
	testkit.Right(t, check.Recognized(run, cues, 2))
	testkit.Blank(t, check.Recognized(run, cues, todo))
	testkit.Wrong(t, "Count again", check.Recognized(run, cues, 3))
}

func TestVotes(t *testing.T) {
	parties := []string{"pvda", "vvd", "cda", "sgp", "rpf"}
	votes := nnlab.Dataset("votes").Shares("valid_votes", parties...)
	shares := kohonen.Train(kohonen.Cases(votes.Inputs("*_share")), kohonen.Config{Seed: 1})
	counts := kohonen.Train(kohonen.Cases(votes.Inputs(parties...)), kohonen.Config{Seed: 1})
	testkit.Right(t, check.Stronghold(shares, parties, "Urk", "SGP"), check.Stronghold(shares, parties, "Urk", "rpf_share"), check.Counts(counts))
	testkit.Blank(t, check.Stronghold(shares, parties, "Urk", todo), check.Counts(todo))
	testkit.Wrong(t, "stronger elsewhere", check.Stronghold(shares, parties, "Urk", "vvd"))
	testkit.Wrong(t, "without _share", check.Counts(shares))
	testkit.Wrong(t, "all 548", check.Counts(chain(kohonen.Line(), 3, 0)))
}
