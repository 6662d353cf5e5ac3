package lesions

import (
	"math"
	"reflect"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/experiment/trend"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// FivePatterns checks that the script's three patterns have become five small
// ones that do not overlap.
func FivePatterns(memories []pattern.Pattern) exercise.Verdict {
	const given, wanted, mostActive = 3, 5, 18 // from 19 nodes on, 2.2e does not fail as it should
	return exercise.Check("2.2a", func() exercise.Verdict {
		if len(memories) != wanted {
			return exercise.Hint("The list has %d patterns, and needs %d.", len(memories), wanted)
		}
		for i, p := range memories {
			if p.Count() < 2 || p.Count() > mostActive {
				return exercise.Hint("Pattern number %d has %s. Keep it about as small as the others.", i+1, words.Count(p.Count(), "active node"))
			}
			for j, q := range memories[:i] {
				if shared := p.And(q).Count(); shared > 0 {
					return exercise.Hint("Patterns number %d and %d share %s.", j+1, i+1, words.Count(shared, "active node"))
				}
			}
		}
		return exercise.Right("Each node now supports its own block and inhibits all others.")
	}, memories[min(given, len(memories)):])
}

// LesionSteps checks that an experiment cut the weights in steps of 5%, up to all.
func LesionSteps(answer any) exercise.Verdict {
	return exercise.Check("2.2b1", func() exercise.Verdict {
		shares, _ := exercise.As[experiment.Results](answer, "the results of the experiment").Curve()
		if len(shares) < 2 || math.Abs(shares[1]-0.05) > 1e-9 {
			return exercise.Hint("The steps are not 5%%. A share is written as a number from 0 to 1.")
		} else if last := shares[len(shares)-1]; last < 1-1e-9 {
			return exercise.Hint("The steps are right, but they stop at %.0f%% of the weights.", 100*last)
		}
		return exercise.Right("One constant sets the size of a step, and the other their number.")
	}, answer)
}

// Hamming checks the distance between two patterns, and the largest one possible.
func Hamming(a, b pattern.Pattern, distance, largest any) exercise.Verdict {
	return exercise.Check("2.2b2", func() exercise.Verdict {
		if exercise.Whole(distance) != pattern.Hamming(a, b) {
			return exercise.Hint("Lay a over b. Count what is on only in a, and also what is on only in b.")
		} else if exercise.Whole(largest) != pattern.Hamming(a, a.Inverse()) {
			return exercise.Hint("The distance is right. For the largest, think of the pattern that is least like a, not of the curve.")
		}
		return exercise.Right("It is largest between a pattern and its inverse.")
	}, distance, largest)
}

// lost is the mean Hamming distance after a lesion, as a share of a memory's size.
func lost(memories []pattern.Pattern, randomPatterns int, lesion float64) float64 {
	const nets = 40
	total, active := 0.0, 0
	for _, memory := range memories {
		active += memory.Count()
	}
	size := float64(active) / float64(len(memories))
	for seed := range nets {
		net := hopfield.Store(hopfield.Griffioen, memories...)
		for k := range randomPatterns {
			net.Store(pattern.Sparse(1, net.Units(), int(size), seed*randomPatterns+k))
		}
		total += net.Lesioned(lesion, hopfield.Seed(seed)).Test(memories, hopfield.Seed(seed)).Hamming()
	}
	return total / nets / size
}

// Breakdown checks the lesion at which about half of a memory is lost.
func Breakdown(memories []pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("2.2c, the breakdown", func() exercise.Verdict {
		share := lost(memories, 0, exercise.Number(answer))
		if share < 0.33 {
			return exercise.Hint("At that lesion clearly less than half of a memory is lost. Find where the curve is halfway up, to two decimals.")
		} else if share > 0.67 {
			return exercise.Hint("At that lesion clearly more than half of a memory is lost. Find where the curve is halfway up, to two decimals.")
		}
		return exercise.Right("About half of a memory is lost there. Damage that spares recall for so long is called graceful degradation.")
	}, answer)
}

// BestTrend checks which kind of trend line fits a student's own curve best. If
// that is empty, it judges by a curve of its own, and says so.
func BestTrend(curve experiment.Results, answer any) exercise.Verdict {
	return exercise.Check("2.2c, the trend", func() exercise.Verdict {
		note := ""
		if reflect.ValueOf(curve).IsZero() {
			curve = usualCurve()
			note = " Your curve is still empty, so the check made its own. In the cell above, give curve its value with = and not with :=."
		}
		fits := trend.All(curve.Curve())
		kinds := lists.Map(fits, func(fit trend.Fit) string { return string(fit.Kind) })
		chosen := fits.Get(trend.Kind(exercise.Choice(answer, kinds...)))
		if !(chosen.R2 >= fits.Best().R2-0.01) {
			return exercise.Hint("Another line explains more of the whole curve. Compare R² in the table with all the points.%s", note)
		}
		return exercise.Right("Its R² is %s.%s", figure.Format(chosen.R2), note)
	}, answer)
}

// usualCurve is what is lost at each lesion, of five memories of ten nodes.
func usualCurve() experiment.Results {
	memories := lists.Make(5, func(row int) pattern.Pattern {
		return pattern.From(10, 10, func(node int) bool { return node/10 == row })
	})
	return experiment.Vary("cut", experiment.Steps(0, 1, 0.05)).Seed(1).Run(func(t experiment.Trial) {
		t.Record("lost", lost(memories, 0, t.Number("cut")))
	})
}

// Crowded checks what further patterns do to recall, and to its resistance to lesions.
func Crowded(memories []pattern.Pattern, intactRecall, harmStarts any) exercise.Verdict {
	return exercise.Check("2.2d", func() exercise.Verdict {
		const few, many, moderate = 1, 10, 0.5
		intactFew, intactMany := lost(memories, few, 0), lost(memories, many, 0)
		harmFew, harmMany := lost(memories, few, moderate)-intactFew, lost(memories, many, moderate)-intactMany
		if exercise.Choice(intactRecall, "better", "same", "worse") != compare(intactMany-intactFew, "better", "worse") {
			return exercise.Hint("Compare the curves at their left end. A higher distance means more errors.")
		} else if exercise.Choice(harmStarts, "sooner", "same", "later") != compare(harmMany-harmFew, "later", "sooner") {
			return exercise.Hint("The first answer is right. Now see how long each curve stays level before it starts to climb.")
		}
		return exercise.Right("Capacity and robustness draw on the same weights.")
	}, intactRecall, harmStarts)
}

func compare(difference float64, less, more string) string {
	switch {
	case difference < -0.02:
		return less
	case difference > 0.02:
		return more
	}
	return "same"
}

// ClassicRule checks the input of node 0 in the first memory under the classic
// rule, and how many nodes are on when the net has settled from there.
func ClassicRule(memories []pattern.Pattern, input, stillOn any) exercise.Verdict {
	return exercise.Check("2.2e", func() exercise.Verdict {
		if len(memories) < 5 {
			mistake.Panicf("this needs the five patterns of 2.2a")
		}
		net := hopfield.Store(hopfield.Syllabus, memories...)
		if exercise.Number(input) != net.Inputs(memories[0])[0] {
			return exercise.Hint("Multiply each weight by its sender's state, and add up. In the classic rule a node that is off sends −1.")
		} else if exercise.Whole(stillOn) != net.Recall(memories[0], hopfield.Seed(1)).Final.Count() {
			return exercise.Hint("The input is right. What does a node do with such an input, and do its partners get another?")
		}
		return exercise.Right("The net had no trouble learning; it learned the wrong thing.")
	}, input, stillOn)
}
