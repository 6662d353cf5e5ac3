// Package willshawlab holds the checks of the notebook 02-willshaw.
//
// The checks of pencil work also draw the student's answer, with a cross on each
// cell that is wrong.
package willshawlab

import (
	"reflect"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// firstNet has learned the pair of exercise 1.1.
func firstNet() (net *willshaw.Net, cue, target pattern.Pattern) {
	net, target = willshaw.New(5, 4), pattern.Draw("1001")
	net.Learn(pattern.Draw("10110"), target)
	return net, pattern.Draw("10000"), target
}

// FirstMatrix checks the matrix of 1.1.
func FirstMatrix(matrix any) exercise.Verdict {
	return exercise.Check("1.1, the matrix", func() exercise.Verdict {
		net, _, _ := firstNet()
		return judgeMatrix(net, matrix)
	}, matrix)
}

// FirstOutput checks the output of 1.1, and what percentage of the pattern it is.
func FirstOutput(output, percentage any) exercise.Verdict {
	return exercise.Check("1.1, the output", func() exercise.Verdict {
		net, cue, target := firstNet()
		if !marksNothing(net, cue, output) {
			return exercise.Hint(outputHint)
		}
		if exercise.Number(percentage) != float64(100*net.Output(cue).And(target).Count()/target.Count()) {
			return exercise.Hint("Your output is right. Compare it with the output that was learned, and give a percentage from 0 to 100.")
		}
		return exercise.Right("One of the three active inputs brings back the whole output.")
	}, output, percentage)
}

const outputHint = "The crossed units are wrong. Add up the rows with an arrow, and divide by the number of arrows. Only an exact 1 is on."

func judgeMatrix(net *willshaw.Net, answer any) exercise.Verdict {
	inputs, outputs := net.Dims()
	mine := patternOf(answer)
	if mine.Rows() != inputs || mine.Columns() != outputs {
		return exercise.Hint("Your matrix has %d rows of %d. It needs a row for each of the %d inputs, with a digit for each of the %d outputs.",
			mine.Rows(), mine.Columns(), inputs, outputs)
	}
	rows, tooMany, tooFew := net.Weights(), 0, 0
	for i, row := range rows {
		for j, right := range row {
			if row[j] = 0; mine.IsOn(i*outputs + j) {
				row[j] = 1
			}
			tooMany, tooFew = tooMany+int(max(0, row[j]-right)), tooFew+int(max(0, right-row[j]))
		}
	}
	nnlab.Show(net.Marked(rows))
	switch {
	case tooFew > 0:
		return exercise.Hint("Wrong cells: %d. A weight becomes 1 wherever the input and the output of a pair are both on, and never goes back to 0.", tooMany+tooFew)
	case tooMany > 0:
		return exercise.Hint("Wrong cells: %d. A weight stays 0 unless its input and its output were on in the same pair.", tooMany)
	}
	return exercise.Right("Every weight is as the rule gives it.")
}

// marksNothing draws the working if an output is right, and the marked output if not.
func marksNothing(net *willshaw.Net, cue pattern.Pattern, answer any) bool {
	mine, retrieval := patternOf(answer), net.Retrieve(cue)
	if !mine.Equal(retrieval.Output) {
		nnlab.Show(retrieval.Marked(mine))
		return false
	}
	nnlab.Show(retrieval)
	return true
}

// patternOf reads a pattern, a drawing, or rows of numbers.
func patternOf(answer any) pattern.Pattern {
	switch a := answer.(type) {
	case pattern.Pattern:
		return a
	case string:
		return pattern.Draw(a)
	case []string:
		return pattern.Draw(a...)
	}
	list := reflect.ValueOf(answer)
	if list.Kind() != reflect.Slice {
		mistake.Panicf(`the answer should be a pattern, written like pattern.Draw("0110")`)
	}
	if list.Type().Elem().Kind() != reflect.Slice {
		return pattern.Of(exercise.Wholes(answer)...)
	}
	rows := make([]string, list.Len())
	for i := range rows {
		rows[i] = patternOf(list.Index(i).Interface()).String()
	}
	return pattern.Draw(rows...)
}
