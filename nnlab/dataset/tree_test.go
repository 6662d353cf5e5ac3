package dataset_test

import (
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/pca"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func onALine() dataset.Table {
	return dataset.FromRows([]string{"id", "name", "x"}, [][]any{{1, "a", 0}, {2, "b", 10}, {3, "c", 1}, {4, "d", 4}, {5, "e", nil}})
}

func TestDistancesLeaveOutIdentifiersAndGaps(t *testing.T) {
	d := onALine().Distances()
	testkit.Equal(t, "from a", d.D[0], []float64{0, 10, 1, 4})
	testkit.Contains(t, d.Figure().String(), "Over 1 column, unscaled: x.", "missing values: 1 row")
	testkit.Equal(t, "over named columns", onALine().Distances("id", "x").Between("a", "D"), 5)
	testkit.Stops(t, "no column of numbers", func() { onALine().Select("name").Distances() })
	testkit.Stops(t, "MeansBy", func() { dataset.New(dataset.Numbers("x", make([]int, 1001))).Tree() })
}

// Ward's height is the distance between the clusters' means, times √(2ab/(a + b)) for their sizes.
func TestTreesWorkedByHand(t *testing.T) {
	for linkage, heights := range map[dataset.Linkage][]float64{
		dataset.Average: {1, 3.5, 25.0 / 3},
		dataset.Ward:    {1, 3.5 * math.Sqrt(4.0/3), 25.0 / 3 * math.Sqrt(6.0/4)},
	} {
		tree := onALine().Distances().Tree(linkage)
		testkit.Equal(t, "tree", tree.String(), "(((a, c), d), b)")
		for i, height := range tree.Table().Numbers("distance") {
			testkit.Near(t, string(linkage), height, heights[i], 1e-12)
		}
		testkit.Equal(t, "branches", []bool{tree.HasBranch("d", "a", "c"), tree.HasBranch("c", "d"), tree.HasBranch()}, []bool{true, false, false})
		testkit.Contains(t, tree.Figure().String(), string(linkage))
	}
	testkit.Stops(t, "at least 2 rows", func() { onALine().Head(1).Tree() })
	testkit.Stops(t, "not been made", func() { dataset.Tree{}.Figure() })
}

func TestMeansByALabel(t *testing.T) {
	means := dataset.FromRows([]string{"group", "x"}, [][]any{{7, 1}, {2, 5}, {7, 3}, {7, nil}, {nil, 9}}).MeansBy("group")
	testkit.Equal(t, "means", [][]float64{means.Numbers("group"), means.Numbers("x")}, [][]float64{{7, 2}, {2, 5}})
	testkit.Equal(t, "the label is no measure", means.Distances().Between("7", "2"), 3)
}

func TestComponentsOfARectangleThatIsTurned(t *testing.T) {
	// Its sides are 10 along (0.8, 0.6) and 5 along (−0.6, 0.8).
	corners := dataset.FromRows([]string{"x", "y"}, [][]int{{0, 0}, {8, 6}, {-3, 4}, {5, 10}})
	c := mistake.Must(pca.Of(corners.Points()))
	testkit.Near(t, "first share", c.Shares[0], 0.8, 1e-12)
	testkit.Near(t, "along", c.Values[1][0], 5, 1e-12)
	testkit.Near(t, "across", c.Values[1][1], -2.5, 1e-12)
	testkit.Contains(t, c.Figure().Description(), "component 1 (80% of the variance)")
	for _, table := range []dataset.Table{corners.Head(1), corners.Select("x"), corners.Cases(1, 1)} {
		if _, err := pca.Of(table.Points()); err == nil {
			t.Errorf("no error for %v", table)
		}
	}
}

func TestTasksOfSequencesAndPatterns(t *testing.T) {
	task := dataset.New(dataset.Texts("word", []string{"a", "b", "b"})).OneHot("word").PredictNext("word_*")
	cases := task.Prepare()
	testkit.Equal(t, "outputs", cases.Outputs.Names, []string{"next word_a", "next word_b"})
	testkit.Equal(t, "values", [][]float64{cases.Inputs.Values, cases.Outputs.Values}, [][]float64{{1, 0, 0, 1}, {0, 1, 0, 1}})
	testkit.Equal(t, "next words", task.Table().Texts("next word"), []string{"b", "b"})
	testkit.Equal(t, "in order", cases.InOrder, true)

	short, long := pattern.Draw("#."), pattern.Draw(".##")
	cases = dataset.FromPatterns([]pattern.Pattern{short}, []pattern.Pattern{long}).Prepare()
	testkit.Equal(t, "bits", [][]float64{cases.Inputs.Values, cases.Outputs.Values}, [][]float64{{1, 0}, {0, 1, 1}})
	testkit.Stops(t, "a target for each", func() { dataset.FromPatterns([]pattern.Pattern{short}, nil) })
	testkit.Stops(t, "input pattern 1 has 3 units", func() { dataset.FromPatterns([]pattern.Pattern{short, long}, []pattern.Pattern{long, long}) })
}
