package classics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// inMostSeeds demands that a study's result holds in 19 of 20 seeds.
func inMostSeeds(t *testing.T, holds func(seed int) bool) {
	t.Helper()
	if testing.Short() {
		t.Skip("trains 20 nets")
	}
	held := make([]bool, 20)
	parallel.For(len(held), func(i int) { held[i] = holds(i + 1) })
	if first := slices.Index(held, false); first >= 0 && slices.Contains(held[first+1:], false) {
		t.Errorf("the result held in fewer than 19 of the seeds 1 to 20: %v", held)
	}
}

func TestASecondListWipesOutTheFirstUnlessTheyAreInterleaved(t *testing.T) {
	inMostSeeds(t, func(seed int) bool {
		lists := classics.PairedLists(seed)
		first := backprop.Train(lists.AB, backprop.Config{Hidden: 50, Rule: backprop.CrossEntropy, Eta: 0.2, Epochs: 100, AllCases: true, Seed: seed})
		second := first.Net().Train(lists.AC, backprop.Schedule{Epochs: 50, Tests: 50, AllCases: true})
		mixed := first.Net().Train(lists.Both, backprop.Schedule{Epochs: 100, AllCases: true})
		_, ab := second.On(lists.AB).CorrectCurve()
		_, ac := second.CorrectCurve()
		half := slices.IndexFunc(ac, func(share float64) bool { return share >= 0.5 })
		return ab[0] == 1 && half >= 0 && ab[half] <= 0.25 && ab[50] <= 0.125 && ac[50] >= 0.875 &&
			mixed.On(lists.AB).Correct() == 1 && mixed.On(lists.AC).Correct() == 1
	})
}

func semanticNet(representations, hiddens, seed int) *backprop.Net {
	net := backprop.New(seed)
	item, relation := net.AddLayer("item", 8), net.AddLayer("relation", 4)
	representation, hidden := net.AddLayer("representation", representations), net.AddLayer("hidden", hiddens)
	net.Connect(representation, item)
	net.Connect(hidden, representation)
	net.Connect(hidden, relation)
	net.Connect(net.AddLayer("answer", 36), hidden)
	return net
}

var items = []string{"pine", "oak", "rose", "daisy", "robin", "canary", "sunfish", "salmon"}

// meanDistances averages over the pairs that part at the top, in the middle and at the bottom of the tree.
func meanDistances(d dataset.Distances) (means [3]float64) {
	for i, a := range items {
		for j, b := range items[:i] {
			switch {
			case i/4 != j/4:
				means[0] += d.Between(a, b) / 16
			case i/2 != j/2:
				means[1] += d.Between(a, b) / 8
			default:
				means[2] += d.Between(a, b) / 4
			}
		}
	}
	return means
}

func TestConceptsSplitFromCoarseToFine(t *testing.T) {
	facts := classics.LivingThings()
	inMostSeeds(t, func(seed int) bool {
		run := semanticNet(8, 15, seed).Train(facts.Marked(), backprop.Schedule{Epochs: 2500, Tests: 250, AllCases: true})
		naming := run.On(facts.Equal("relation", "ISA").Marked())
		var distances [][3]float64
		for _, epoch := range run.Epochs() {
			distances = append(distances, meanDistances(naming.Until(epoch).Activations("representation").Distances()))
		}
		var halfWay, rightFrom [3]int
		for level, names := range [][]string{{"plant", "animal"}, {"tree", "flower", "bird", "fish"}, items} {
			halfWay[level] = slices.IndexFunc(distances, func(d [3]float64) bool { return d[level] >= distances[250][level]/2 })
			_, shares := naming.CorrectCurve(names...)
			for at, share := range shares {
				if share < 1 {
					rightFrom[level] = at + 1
				}
			}
		}
		rises := func(v [3]int) bool { return v[0] < v[1] && v[1] < v[2] }
		return rises(halfWay) && rises(rightFrom) && run.Correct() == 1
	})
}

func TestAWiderSemanticNetHasTheTrueTree(t *testing.T) {
	facts := classics.LivingThings()
	inMostSeeds(t, func(seed int) bool {
		net := semanticNet(24, 30, seed)
		for _, tract := range net.Tracts() {
			tract.StartWithin(0.9)
		}
		net.Tracts()[0].StartWithin(0.1)
		tree := net.Train(facts.Marked(), backprop.Schedule{Epochs: 500, Tests: 1, AllCases: true}).Activations("representation").MeansBy("item").Tree()
		branches := slices.Concat(slices.Collect(slices.Chunk(items, 2)), slices.Collect(slices.Chunk(items, 4)))
		return !slices.ContainsFunc(branches, func(branch []string) bool { return !tree.HasBranch(branch...) })
	})
}

// rmsOf pools the errors of some cases.
func rmsOf(errors dataset.Table) float64 {
	sum := 0.0
	for _, e := range errors.Numbers("error") {
		sum += e * e
	}
	return math.Sqrt(sum / float64(errors.Len()))
}

func TestOnlyTheThirdBitIsPredicted(t *testing.T) {
	inMostSeeds(t, func(seed int) bool {
		run := backprop.Train(classics.XORStream(1000, seed).PredictNext("bit"),
			backprop.Config{Hidden: 8, Context: true, Eta: 0.5, Epochs: 200, Tests: 1, AllCases: true, Seed: seed})
		errors := run.On(classics.XORStream(1000, 100+seed).PredictNext("bit")).CaseErrors()
		at := func(place string) float64 { return rmsOf(errors.Equal("next place", place)) }
		return at("first") > 0.45 && at("second") > 0.45 && at("third") < 0.4
	})
}

func TestVowelsArePredictedAndConsonantsAreNot(t *testing.T) {
	task := func(seed int) dataset.Task {
		return classics.Letters(1000, seed).PredictNext("consonant", "vowel", "interrupted", "high", "back", "voiced")
	}
	inMostSeeds(t, func(seed int) bool {
		fresh := backprop.Train(task(seed), backprop.Config{Hidden: 20, Context: true, Eta: 0.2, Epochs: 200, Tests: 1, AllCases: true, Seed: seed}).On(task(100 + seed))
		errors := fresh.CaseErrors()
		return rmsOf(errors.Equal("next letter", "a", "i", "u")) < 0.1 && rmsOf(errors.Equal("next letter", "b", "d", "g")) > 0.25 &&
			fresh.TestError("next consonant") < 0.1
	})
}

func TestWordsClusterIntoTheirClasses(t *testing.T) {
	inMostSeeds(t, func(seed int) bool {
		net := backprop.New(seed)
		input, hidden := net.AddLayer("input", 29), net.AddLayer("hidden", 50)
		net.Connect(hidden, input).StartWithin(0.1)
		net.Connect(hidden, net.AddContext("context", hidden)).StartWithin(1)
		net.Connect(net.AddLayer("output", 29), hidden).StartWithin(1)
		task := classics.Sentences(10_000, seed).OneHot("word").PredictNext("word_*")
		tree := net.Train(task, backprop.Schedule{Epochs: 3, Tests: 1, AllCases: true}).Activations("hidden").MeansBy("word").Tree()
		return !slices.ContainsFunc(classics.WordClasses(), func(class classics.WordClass) bool { return !tree.HasBranch(class.Words...) })
	})
}
