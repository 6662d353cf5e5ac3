package lesions_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/lesions"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestWhatANetRemembers(t *testing.T) {
	drawings := []pattern.Pattern{
		pattern.Draw("#####", "..#..", "..#..", "..#..", "..#..").Named("T"),
		pattern.Draw(".###.", "#...#", "#...#", "#...#", ".###.").Named("O"),
		pattern.Draw(".###.", "#...#", "#...#", "#...#", ".####").Named("Q"),
		pattern.Draw("####.", "#...#", "#...#", "#...#", ".###.").Named("D"),
	}
	tee := drawings[0]
	testkit.Right(t, check.Spurious(tee, tee.Inverse()), check.FirstLost(drawings, 2, "o"))
	testkit.Blank(t, check.FirstLost(drawings, 3, nnlab.Todo))
	testkit.Wrong(t, "was learned", check.Spurious(tee, tee))
	testkit.Wrong(t, "not stable", check.Spurious(tee, drawings[1]))
	testkit.Wrong(t, "More fit", check.FirstLost(drawings, 1, "T"))
	testkit.Wrong(t, "still comes back", check.FirstLost(drawings, 2, "T"))
	testkit.Wrong(t, "needs one more", check.FirstLost(drawings, 4, "T"))
	testkit.Wrong(t, "has 1 drawing.", check.FirstLost(drawings[:1], 1, "T"))
	testkit.Wrong(t, "lost before that", check.FirstLost(drawings, 3, "D"))
}

func TestLesions(t *testing.T) {
	var rows []pattern.Pattern
	for row := range 5 {
		rows = append(rows, pattern.From(10, 10, func(unit int) bool { return unit/10 == row }))
	}
	curve := func(last, step float64) experiment.Results {
		return experiment.Vary("cut", experiment.Steps(0, last, step)).Seed(1).Run(func(t experiment.Trial) {
			t.Record("distance", 10/(1+math.Exp(-25*(t.Number("cut")-0.8))))
		})
	}
	testkit.Right(t, check.FivePatterns(rows), check.LesionSteps(curve(1, 0.05)), check.Hamming(rows[0], rows[1], 20, 100),
		check.Breakdown(rows, 0.84), check.Breakdown(rows, 0.87), check.BestTrend(curve(1, 0.05), "Logistic"),
		check.Crowded(rows, "worse", "sooner"), check.ClassicRule(rows, -145, 0))
	testkit.Blank(t, check.FivePatterns(rows[:3]), check.BestTrend(experiment.Results{}, nnlab.Todo))
	testkit.Right(t, check.BestTrend(experiment.Results{}, "logistic"))
	testkit.Wrong(t, "curve is still empty", check.BestTrend(experiment.Results{}, "linear"))
	testkit.Wrong(t, "has 4 patterns", check.FivePatterns(rows[:4]))
	testkit.Wrong(t, "1 and 5 share 10", check.FivePatterns(append(slices.Clone(rows[:4]), rows[0])))
	testkit.Wrong(t, "not 5%", check.LesionSteps(curve(1, 0.1)))
	testkit.Wrong(t, "stop at 15%", check.LesionSteps(curve(0.15, 0.05)))
	testkit.Wrong(t, "only in b", check.Hamming(rows[0], rows[1], 10, 100))
	testkit.Wrong(t, "not of the curve", check.Hamming(rows[0], rows[1], 20, 10))
	testkit.Wrong(t, "less than half", check.Breakdown(rows, 0.5), check.Breakdown(rows, 0.8))
	testkit.Wrong(t, "more than half", check.Breakdown(rows, 0.9), check.Breakdown(rows, 1))
	testkit.Wrong(t, "Another line", check.BestTrend(curve(1, 0.05), "linear"), check.BestTrend(curve(1, 0.05), "power"))
	testkit.Wrong(t, "left end", check.Crowded(rows, "same", "sooner"))
	testkit.Wrong(t, "stays level", check.Crowded(rows, "worse", "later"))
	testkit.Wrong(t, "sends −1", check.ClassicRule(rows, 45, 0))
	testkit.Wrong(t, "The input is right", check.ClassicRule(rows, -145, 10))
}
