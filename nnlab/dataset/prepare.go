package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/nearest"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Cases is a task as a model needs it: the cases that have a value for every
// input and output.
type Cases struct {
	Inputs, Outputs Variables
	Numbers         []int    // each case's number in its table, from 1
	Names           []string // each case's value in the labelling column, or nil
	Notes           []string // what was left out, named and counted
}

// Variables is the inputs, or the outputs, of all cases.
type Variables struct {
	Names   []string
	Factors []float64 // what the syllabus divides each by: its largest magnitude, or 1 if that is 0
	Values  []float64 // in original units, case after case
}

// Prepare gathers the complete cases and finds the scaling factors.
func (t Task) Prepare() Cases {
	if len(t.inputs) > 0 && len(t.outputs) == 0 {
		mistake.Panicf("the task has no outputs: choose them with Outputs")
	}
	return t.PrepareInputs()
}

// PrepareInputs is [Task.Prepare] for a model that learns without a teacher, and so needs no outputs.
func (t Task) PrepareInputs() Cases {
	switch {
	case len(t.inputs)+len(t.outputs) == 0:
		mistake.Panicf("the task is empty: make one with a table's Inputs and Outputs")
	case len(t.inputs) == 0:
		mistake.Panicf("the task has no inputs: choose them with Inputs")
	}
	used := t.table.Select(slices.Concat(t.inputs, t.outputs)...).columns
	rows := slices.DeleteFunc(t.table.allRows(), func(row int) bool {
		return slices.ContainsFunc(used, func(c Column) bool { return c.IsMissing(row) })
	})
	if t.table.Len() == 0 {
		mistake.Panicf("the task has no cases: its table has no rows")
	} else if len(rows) == 0 {
		mistake.Panicf("none of the %d cases has every input and output: values are missing in %s", t.table.Len(), gaps(used))
	}
	cases := Cases{
		Inputs:  t.variables(used[:len(t.inputs)], rows),
		Outputs: t.variables(used[len(t.inputs):], rows),
		Numbers: lists.Map(rows, t.table.caseNumber),
		Notes:   t.leftOut(used, t.table.Len()-len(rows)),
	}
	if j := slices.IndexFunc(t.table.columns, t.labels); j >= 0 {
		cases.Names = lists.Map(rows, t.table.columns[j].Text)
	}
	return cases
}

func (t Task) labels(c Column) bool {
	return c.Name == t.label || t.label == "" && c.IsText() && c.Doubt == ""
}

func (t Task) variables(columns []Column, rows []int) Variables {
	v := Variables{Names: names(columns), Factors: make([]float64, len(columns)), Values: make([]float64, len(rows)*len(columns))}
	for j, c := range columns {
		for i, row := range rows {
			value := c.Number(row)
			if math.IsInf(value, 0) {
				mistake.Panicf("case %d has %v for %q, where a net needs an ordinary number", t.table.caseNumber(row), value, c.Name)
			}
			v.Values[i*len(columns)+j], v.Factors[j] = value, max(v.Factors[j], math.Abs(value))
		}
		if v.Factors[j] == 0 {
			v.Factors[j] = 1
		}
	}
	return v
}

func (t Task) leftOut(used []Column, incomplete int) (notes []string) {
	if incomplete > 0 {
		notes = append(notes, fmt.Sprintf("Left out for missing values: %d of %d cases. Values are missing in %s.", incomplete, t.table.Len(), gaps(used)))
	}
	if text := slices.DeleteFunc(t.table.Columns(), func(c Column) bool { return !c.IsText() }); len(text) > 0 {
		notes = append(notes, textLeftOut(names(text)))
	}
	return notes
}

func textLeftOut(names []string) string {
	return fmt.Sprintf("Left out as text: %s (%s).", words.Count(len(names), "column"), nearest.List(names))
}

// gaps names the columns that lack values, and says how many.
func gaps(columns []Column) string {
	var counts []string
	for _, c := range columns {
		if missing := c.Missing(); missing > 0 {
			counts = append(counts, fmt.Sprintf("%s (%d)", c.Name, missing))
		}
	}
	return nearest.List(counts)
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

// NegativeTarget names the first output below 0, which a logistic unit could
// never give, or returns nil.
func (c Cases) NegativeTarget() error {
	at, width := slices.IndexFunc(c.Outputs.Values, func(v float64) bool { return v < 0 }), c.Outputs.Len()
	if at < 0 {
		return nil
	}
	return fmt.Errorf("the output %q is %v for %s, but a logistic unit cannot go below 0: add a constant to that column with Derive",
		c.Outputs.Names[at%width], c.Outputs.Values[at], c.Label(at/width))
}

// Len is the number of variables.
func (v Variables) Len() int { return len(v.Names) }

// Case returns the values of case i in original units, without a copy.
func (v Variables) Case(i int) []float64 { return v.Values[i*v.Len():][:v.Len():v.Len()] }

// Scaled returns Values with each variable divided by its factor.
func (v Variables) Scaled() []float64 {
	scaled := make([]float64, len(v.Values))
	for i, value := range v.Values {
		scaled[i] = value / v.Factors[i%v.Len()]
	}
	return scaled
}
