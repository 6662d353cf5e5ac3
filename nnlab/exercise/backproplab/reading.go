package backproplab

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// BestInputs checks, for each output, the name of the input that predicts it
// best. An input may be best by its weight, by its weight times its spread, or by its
// correlation with the output.
// "none" is right if the net hardly beats the baseline on the test cases.
func BestInputs(run backprop.Run, names any) exercise.Verdict {
	return exercise.Check("3.1d", func() exercise.Verdict {
		exercise.Needs(run, "run", "3.1b")
		answers := exercise.As[[]string](names, `a list of names, written like []string{"age", "none"}`)
		tracts, inputs, outputs := run.Net().Tracts(), run.Cases.Inputs, run.Cases.Outputs.Names
		if len(tracts) != 1 {
			return exercise.Hint("Use the run of the two-layer net, from 3.1b.")
		} else if len(answers) != len(outputs) {
			return exercise.Hint("Give a name for each of the %d outputs, in their order.", len(outputs))
		}
		remark := "That is what the weights say."
		for i, output := range outputs {
			name := exercise.Choice(answers[i], append(slices.Clone(inputs.Names), "none")...)
			if name == "none" {
				if run.TestError(output) < 0.9*run.BaselineError(output) {
					return exercise.Hint("The net predicts %s clearly better than the baseline does, so some input is helping.", output)
				}
				continue
			}
			j, weights := slices.Index(inputs.Names, name), tracts[0].Weights()[i]
			byWeight := nearlyLargest(j, weights) || nearlyLargest(j, timesSpread(weights, inputs))
			byItself := nearlyLargest(j, correlations(run.Cases, i))
			switch {
			case run.TestError(output) >= run.BaselineError(output):
				return exercise.Hint("For %s, compare the test error with its baseline. Do those weights predict anything?", output)
			case !byWeight && !byItself:
				return exercise.Hint("Another input does more for %s than %s does. A large negative number counts as much as a large positive one.", output, name)
			case !byItself:
				remark = fmt.Sprintf("For %s the net leans most on %s, although by itself another input predicts better. Say why below.", output, name)
			case !byWeight:
				remark = fmt.Sprintf("By itself %s predicts %s best, although the net leans more on another input. Say why below.", name, output)
			}
		}
		return exercise.Right("%s", remark)
	}, names)
}

// correlations lists that of each input with one output. A constant has 0.
func correlations(cases dataset.Cases, output int) []float64 {
	rows := lists.Make(cases.Len(), func(i int) []float64 { return append(cases.Inputs.Case(i), cases.Outputs.Case(i)[output]) })
	inputs := cases.Inputs.Len()
	r := dataset.FromRows(append(slices.Clone(cases.Inputs.Names), "the output"), rows).Correlations().R[inputs][:inputs]
	for j := range r {
		if math.IsNaN(r[j]) {
			r[j] = 0
		}
	}
	return r
}

func nearlyLargest(j int, weights []float64) bool {
	return math.Abs(weights[j]) >= 0.9*max(slices.Max(weights), -slices.Min(weights))
}

func timesSpread(weights []float64, inputs dataset.Variables) []float64 {
	spreads := dataset.FromRows(inputs.Names, slices.Collect(slices.Chunk(inputs.Scaled(), inputs.Len()))).Summary().Numbers("sd")
	return floats.MulTo(make([]float64, len(weights)), weights, spreads)
}

// WorstCases checks the numbers of three cases that are among the worst ten, or
// the worst quarter of a small table, overall or for one output.
func WorstCases(run backprop.Run, numbers any) exercise.Verdict {
	return exercise.Check("3.1e", func() exercise.Verdict {
		exercise.Needs(run, "run", "3.1b")
		given := slices.Compact(slices.Sorted(slices.Values(exercise.Wholes(numbers))))
		if len(given) < 3 {
			return exercise.Hint("Give three different cases.")
		}
		count := min(10, max(3, (len(run.Training)+len(run.Test))/4))
		worst := run.Worst(count).Numbers("case")
		for _, output := range run.Cases.Outputs.Names {
			worst = append(worst, run.Worst(count, output).Numbers("case")...)
		}
		for _, number := range given {
			if !slices.Contains(worst, float64(number)) {
				return exercise.Hint("Case %d is not among the worst. Take the numbers from the column \"case\".", number)
			}
		}
		return exercise.Right("Now find out what is special about them.")
	}, numbers)
}
