package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Cases is a task as a model needs it: the cases that have a value for every
// input and output.
type Cases struct {
	Inputs, Outputs Variables
	Numbers         []int    // each case's number in its table, from 1
	Names           []string // each case's value in the labelling column, or nil
	Texts           []Column // the table's columns of text, for these cases
	Notes           []string // what was left out, named and counted
	Unscaled        bool     // the values are to be left as they are
	InOrder         bool     // the cases are a sequence
}

// Prepare gathers the complete cases and finds the syllabus's scale: each variable
// is divided by its largest magnitude.
func (t Task) Prepare() Cases {
	if len(t.inputs) > 0 && len(t.outputs) == 0 {
		mistake.Panicf("the task has no outputs: choose them with Outputs")
	}
	return t.prepare(t.labelColumn(rankAsName))
}

// PrepareInputs is [Task.Prepare] for a model that learns without a teacher, and so needs no outputs.
func (t Task) PrepareInputs() Cases { return t.prepare(t.labelColumn(rankAsClass)) }

func (t Task) prepare(labelColumn int) Cases {
	switch {
	case len(t.inputs)+len(t.outputs) == 0:
		mistake.Panicf("the task is empty: make one with a table's Inputs and Outputs")
	case len(t.inputs) == 0:
		mistake.Panicf("the task has no inputs: choose them with Inputs")
	}
	used := t.table.Select(slices.Concat(t.inputs, t.outputs)...).columns
	rows := t.table.allRows()
	for _, c := range used {
		if c.Missing() > 0 {
			rows = slices.DeleteFunc(rows, c.IsMissing)
		}
	}
	if t.table.Len() == 0 {
		mistake.Panicf("the task has no cases: its table has no rows")
	} else if len(rows) == 0 {
		mistake.Panicf("none of the %d cases has every input and output: values are missing in %s", t.table.Len(), gaps(used))
	}
	cases := Cases{
		Inputs:   t.variables(used[:len(t.inputs)], rows),
		Outputs:  t.variables(used[len(t.inputs):], rows),
		Numbers:  lists.Map(rows, t.table.caseNumber),
		Notes:    t.leftOut(used, t.table.Len()-len(rows)),
		Unscaled: t.unscaled,
		InOrder:  t.inOrder,
		Texts:    lists.Map(t.table.textColumns(), func(c Column) Column { return c.take(rows) }),
	}
	if labelColumn >= 0 {
		cases.Names = lists.Map(rows, t.table.columns[labelColumn].Text)
	}
	return cases
}

func (t Task) variables(columns []Column, rows []int) Variables {
	v := Variables{Names: namesOf(columns), Scale: noScale(len(columns)), Values: make([]float64, len(rows)*len(columns))}
	for i, row := range rows {
		for j := range columns {
			value := columns[j].Number(row)
			if math.IsInf(value, 0) {
				mistake.Panicf("case %d has %v for %q, where a net needs an ordinary number", t.table.caseNumber(row), value, v.Names[j])
			}
			v.Values[i*len(columns)+j] = value
		}
	}
	if !t.unscaled {
		v.Scale = v.largestMagnitude()
	}
	return v
}

func (t Task) leftOut(used []Column, incomplete int) (notes []string) {
	if incomplete > 0 {
		notes = append(notes, fmt.Sprintf("Left out for missing values: %d of %d cases. Values are missing in %s.", incomplete, t.table.Len(), gaps(used)))
	}
	if text := t.table.textColumns(); len(text) > 0 {
		notes = append(notes, textLeftOut(namesOf(text)))
	}
	return notes
}

func textLeftOut(names []string) string {
	return fmt.Sprintf("Left out as text: %s (%s).", words.Count(len(names), "column"), words.List(names))
}

// gaps names the columns that lack values, and says how many.
func gaps(columns []Column) string {
	var counts []string
	for _, c := range columns {
		if missing := c.Missing(); missing > 0 {
			counts = append(counts, fmt.Sprintf("%s (%d)", c.Name, missing))
		}
	}
	return words.List(counts)
}

// Len is the number of cases.
func (c Cases) Len() int { return len(c.Numbers) }

// Label names case i (counted from 0) for a reader: "case 17", or "Urk (case 17)".
func (c Cases) Label(i int) string {
	if c.Names == nil || c.Names[i] == "" {
		return fmt.Sprintf("case %d", c.Numbers[i])
	}
	return fmt.Sprintf("%s (case %d)", c.Names[i], c.Numbers[i])
}
