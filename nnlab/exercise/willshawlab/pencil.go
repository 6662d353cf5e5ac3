// Package willshawlab holds the checks of the notebook 02-willshaw.
//
// The checks of pencil work also draw the student's answer, with a cross on each
// cell that is wrong.
package willshawlab

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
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
		if hint := markOutput(net, cue, output); hint != "" {
			return exercise.Hint("%s", hint)
		}
		if exercise.Number(percentage) != float64(100*net.Output(cue).And(target).Count()/target.Count()) {
			return exercise.Hint("Your output is right. Compare it with the output that was learned, and give a percentage from 0 to 100.")
		}
		return exercise.Right("One of the three active inputs brings back the whole output.")
	}, output, percentage)
}

func judgeMatrix(net *willshaw.Net, answer any) exercise.Verdict {
	inputs, outputs := net.Dims()
	mine := rowsOf(answer)
	if len(mine) != inputs || len(mine[0]) != outputs {
		return exercise.Hint("Your matrix has %s of %d. It needs a row for each of the %d inputs, with a digit for each output.",
			words.Count(len(mine), "row"), len(mine[0]), inputs)
	}
	nnlab.Show(net.Marked(mine))
	given, right := slices.Concat(mine...), slices.Concat(net.Weights()...)
	var tooHigh, tooLow int
	for i := range given {
		if given[i] > right[i] {
			tooHigh++
		} else if given[i] < right[i] {
			tooLow++
		}
	}
	switch wrong := tooHigh + tooLow; {
	case slices.Max(given) > 1:
		return exercise.Hint("Wrong cells: %d. A weight never goes above 1, however many pairs set it.", wrong)
	case tooLow > 0:
		return exercise.Hint("Wrong cells: %d. A weight becomes 1 wherever the input and the output of a pair are both on, and never goes back to 0.", wrong)
	case tooHigh > 0:
		return exercise.Hint("Wrong cells: %d. A weight stays 0 unless its input and its output were on in the same pair.", wrong)
	}
	return exercise.Right("Every weight is as the rule gives it.")
}

// markOutput draws a cue and the student's output, and returns a hint if that is
// wrong. It leaves out the matrix, which is the answer to another question.
func markOutput(net *willshaw.Net, cue pattern.Pattern, answer any) (hint string) {
	given, right := slices.Concat(rowsOf(answer)...), net.Output(cue).Bits()
	if len(given) != len(right) {
		return fmt.Sprintf("Your output has %s, but the net has %s.", words.Count(len(given), "unit"), words.Count(len(right), "output"))
	}
	marks := make([]figure.Mark, len(given))
	for j := range given {
		if given[j] != right[j] {
			marks[j] = figure.Wrong
		}
	}
	cueTile, outputTile := rowTile(cue.Bits(), strings.TrimSpace("cue "+cue.Name())), rowTile(given, "your output")
	outputTile.Marks = marks
	nnlab.Show(figure.New(figure.Grid{Tiles: [][]figure.Tile{{cueTile, outputTile}}}))
	switch {
	case slices.Max(given) > 1:
		return "An output is 0 or 1. After adding up, divide each sum by the number of inputs that are on."
	case !slices.Equal(given, right):
		return "The crossed units are wrong. Add up the rows whose input is on, and divide by the number of those rows. Only an exact 1 is on."
	}
	return ""
}

func rowTile(values []float64, caption string) figure.Tile {
	return figure.Tile{Rows: 1, Cols: len(values), Values: values, Numbers: true, Caption: caption, Scale: figure.Scale{Colors: figure.Activity}}
}

// rowsOf reads pencil work: a pattern, strings of digits, or rows of numbers. Unlike
// a pattern it can hold a 2, so that this slip gets a cross like any other.
func rowsOf(answer any) (rows [][]float64) {
	switch list := reflect.ValueOf(answer); a := answer.(type) {
	case pattern.Pattern:
		return rowsOf(a.String())
	case string:
		for line := range strings.Lines(a) {
			if row := digitsOf(line); len(row) > 0 {
				rows = append(rows, row)
			}
		}
	case []int, []float64:
		rows = [][]float64{exercise.Numbers(a)}
	default:
		for i := 0; list.Kind() == reflect.Slice && i < list.Len(); i++ {
			rows = append(rows, rowsOf(list.Index(i).Interface())...)
		}
	}
	if len(rows) == 0 {
		mistake.Panicf(`the answer should be a pattern of 0s and 1s in quotes, such as "0110"`)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			mistake.Panicf("row %d has %s, but the first has %d", i+1, words.Count(len(row), "digit"), len(rows[0]))
		}
	}
	return rows
}

func digitsOf(line string) (row []float64) {
	for _, sign := range strings.NewReplacer("#", "1", ".", "0").Replace(line) {
		switch {
		case sign >= '0' && sign <= '9':
			row = append(row, float64(sign-'0'))
		case !unicode.IsSpace(sign) && sign != ',':
			mistake.Panicf("the answer has a %q, but it should be written in 0s and 1s", sign)
		}
	}
	return row
}
