package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Task is what a net is to learn: a table, and which of its columns are the
// inputs and the outputs. [Task.Prepare] gives the cases to a model.
type Task struct {
	table           Table
	inputs, outputs []string
	label           string
	unscaled        bool
	inOrder         bool
}

// Inputs starts a task with these columns as its inputs. In a name, one * stands
// for anything: "*_share" is every column whose name ends so.
func (t Table) Inputs(names ...string) Task { return Task{table: t}.Inputs(names...) }

// Outputs starts a task with these columns as its outputs.
func (t Table) Outputs(names ...string) Task { return Task{table: t}.Outputs(names...) }

// Marked returns the task that the table's file sets with i and o above its columns.
func (t Table) Marked() Task {
	marked := map[Mark][]string{}
	for _, c := range t.Columns() {
		marked[c.Mark] = append(marked[c.Mark], c.Name)
	}
	if len(marked[Input]) == 0 || len(marked[Output]) == 0 {
		mistake.Panicf("the table has %s marked i and %d marked o, but a task needs both: mark them in a row under the names, or use Inputs and Outputs",
			words.Count(len(marked[Input]), "column"), len(marked[Output]))
	}
	return t.Inputs(marked[Input]...).Outputs(marked[Output]...)
}

// Inputs returns the task with these columns as its inputs.
func (t Task) Inputs(names ...string) Task {
	t.inputs = t.chosen("Inputs", names, t.outputs)
	return t
}

// Outputs returns the task with these columns as its outputs.
func (t Task) Outputs(names ...string) Task {
	t.outputs = t.chosen("Outputs", names, t.inputs)
	return t
}

// LabelBy names the cases after a column. Otherwise they are named after a
// column that looks like names or participant numbers, if there is one.
func (t Task) LabelBy(name string) Task {
	t.label = t.table.column(name).Name
	return t
}

// Unscaled returns the task with its scaling left off: a net gets the values as
// they are, such as targets of 0.1 and 0.9.
func (t Task) Unscaled() Task {
	t.unscaled = true
	return t
}

// InOrder returns the task as a sequence, whose cases a net gets in the table's order.
func (t Task) InOrder() Task {
	t.inOrder = true
	return t
}

// PredictNext returns the task, in order, of predicting these columns of each row
// from those of the row before. The outputs are called "next" and their column's
// name, and each column of text gets such a twin too.
func (t Table) PredictNext(names ...string) Task {
	inputs := Task{table: t}.chosen("PredictNext", names, nil)
	if t.Len() < 2 {
		mistake.Panicf("a sequence needs at least 2 rows, not %d", t.Len())
	}
	rows := t.allRows()
	next := func(c Column) Column {
		c = c.take(rows[1:])
		c.Name, c.Meaning = "next "+c.Name, ""
		return c
	}
	outputs := lists.Map(t.Select(inputs...).columns, next)
	both := t.take(rows[:len(rows)-1]).With(lists.Map(t.textColumns(), next)...).With(outputs...)
	return both.Inputs(inputs...).Outputs(namesOf(outputs)...).InOrder()
}

// FromPatterns returns the task of answering each cue with the target in the same
// place. On is 1 and off is 0, and the cases are named after the cues.
func FromPatterns(cues, targets []pattern.Pattern) Task {
	if len(cues) != len(targets) || len(cues) == 0 {
		mistake.Panicf("there are %s and %s, but a task needs at least one cue, and a target for each", words.Count(len(cues), "cue"), words.Count(len(targets), "target"))
	}
	inputs, outputs := unitColumns("input", cues), unitColumns("output", targets)
	table := New(slices.Concat([]Column{Texts("cue", pattern.Names(cues))}, inputs, outputs)...)
	return table.Inputs(namesOf(inputs)...).Outputs(namesOf(outputs)...).Unscaled()
}

// unitColumns has a column for each unit, and a row for each pattern.
func unitColumns(side string, patterns []pattern.Pattern) []Column {
	for i, p := range patterns {
		if p.Len() != patterns[0].Len() {
			mistake.Panicf("%s pattern %d has %d units but the first has %d", side, i, p.Len(), patterns[0].Len())
		}
	}
	bits := lists.Map(patterns, pattern.Pattern.Bits)
	return lists.Make(patterns[0].Len(), func(unit int) Column {
		return Numbers(fmt.Sprint(side, " ", unit), lists.Map(bits, func(row []float64) float64 { return row[unit] }))
	})
}

// Table gives the table with the task's marks, which a saved file keeps.
func (t Task) Table() Table {
	return t.table.holding(lists.Map(t.table.Columns(), func(c Column) Column {
		switch {
		case slices.Contains(t.inputs, c.Name):
			c.Mark = Input
		case slices.Contains(t.outputs, c.Name):
			c.Mark = Output
		default:
			c.Mark = ""
		}
		return c
	}))
}

func (t Task) chosen(method string, typed, otherSide []string) []string {
	if len(typed) == 0 {
		mistake.Panicf("%s needs the name of at least one column", method)
	}
	chosen := namesOf(lists.Map(t.table.expand(typed), t.table.numeric))
	for i, name := range chosen {
		if slices.Contains(otherSide, name) {
			mistake.Panicf("the column %q cannot be both an input and an output", name)
		} else if slices.Contains(chosen[:i], name) {
			mistake.Panicf("%s has the column %q twice", method, name)
		}
	}
	return chosen
}

// expand replaces each name that has a * by the names that it fits.
func (t Table) expand(typed []string) (expanded []string) {
	all := t.Names()
	for _, name := range typed {
		start, end, wild := strings.Cut(strings.ToLower(name), "*")
		fits := lists.Filter(all, func(other string) bool {
			rest, starts := strings.CutPrefix(strings.ToLower(other), start)
			return wild && starts && strings.HasSuffix(rest, end)
		})
		if len(fits) == 0 || slices.Contains(all, name) {
			fits = []string{name}
		}
		expanded = append(expanded, fits...)
	}
	return expanded
}
