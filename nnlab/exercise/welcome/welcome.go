// Package welcome checks the exercises of the welcome notebook.
package welcome

import (
	"math"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// TotalInput checks the total input of the neuron in the exercise.
func TotalInput(answer any) exercise.Verdict {
	return exercise.Check("Your first neuron", func() exercise.Verdict {
		weights, inputs, total := []float64{0.5, 2, -1}, []float64{1, 0, 1}, 0.0
		for i := range inputs {
			total += weights[i] * inputs[i]
		}
		if math.Abs(exercise.Number(answer)-total) > 1e-9 {
			return exercise.Hint("Multiply each input by its own weight, then add the three results. Mind the minus sign.")
		}
		return exercise.Right("Every model in this course starts from that sum.")
	}, answer)
}

// Letter shows a drawing, and checks that it is large enough and is not blank.
func Letter(answer any) exercise.Verdict {
	return exercise.Check("Your letter", func() exercise.Verdict {
		p := exercise.As[pattern.Pattern](answer, "a pattern, made with pattern.Draw")
		nnlab.Show(p)
		switch {
		case min(p.Rows(), p.Columns()) < 5:
			return exercise.Hint("Your drawing is %d high and %d wide. Make both at least 5.", p.Rows(), p.Columns())
		case p.Count() == 0 || p.Count() == p.Len():
			return exercise.Hint("A letter needs both signs: # for the ink and . for the paper.")
		}
		return exercise.Right("It turns on %d of its %d neurons.", p.Count(), p.Len())
	}, answer)
}
