package kohonen

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Data is the cases that a map learns from. Its methods return a changed copy.
type Data struct {
	inputs  int
	values  []float64 // in original units, case after case
	labels  []string  // of each case, or nil
	names   []string  // of each input, or nil
	factors []float64 // what a new map divides each input by, or nil
	columns int       // the width of a case that is a picture, or 0
	notes   []string
}

// Points returns data with a case for each row.
func Points(rows [][]float64) Data {
	if len(rows) == 0 || len(rows[0]) == 0 {
		mistake.Panicf("the data are empty: a map needs at least one case with at least one value")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			mistake.Panicf("case %d (counted from 0) has %d values but case 0 has %d", i, len(row), len(rows[0]))
		} else if j := firstUnusable(row); j >= 0 {
			mistake.Panicf("case %d has %v at position %d (both counted from 0), where it needs an ordinary number", i, row[j], j)
		}
	}
	return Data{inputs: len(rows[0]), values: slices.Concat(rows...)}
}

// Line returns 1,000 numbers that are spread evenly from 0 to 1.
func Line() Data { return spread(1000, math.Phi) }

// Square returns 1,000 points that are spread evenly over a square from 0 to 1.
func Square() Data {
	const plastic = 1.324717957244746 // does for two dimensions what the golden ratio does for one
	return spread(1000, 1/plastic, 1/plastic/plastic)
}

// spread takes equal strides along each input, wrapping round at 1.
func spread(cases int, strides ...float64) Data {
	d := Data{inputs: len(strides)}
	for i := range cases {
		for _, stride := range strides {
			d.values = append(d.values, math.Mod(0.5+float64(float64(i)*stride), 1)) // rounded, to be the same on Arm
		}
	}
	return d
}

// Pictures returns data with a case for each pattern, labelled with its name. A
// unit that is on gives 1, and one that is off 0.
func Pictures(patterns ...pattern.Pattern) Data {
	d, labels := Points(lists.Map(patterns, pattern.Pattern.Bits)), lists.Map(patterns, pattern.Pattern.Name)
	d.columns = patterns[0].Columns()
	if slices.Max(labels) != "" {
		d.labels = labels
	}
	return d
}

// Cases returns the inputs of a table as data, labelled with its first column of
// text. Unless the task is Unscaled, a map that learns them divides each input by
// its largest magnitude, so that none outweighs the others just by its unit of measurement.
func Cases(task dataset.Task) Data {
	cases := task.PrepareInputs()
	d := Data{inputs: cases.Inputs.Len(), values: cases.Inputs.Values, labels: cases.Names, names: cases.Inputs.Names}
	if !cases.Unscaled {
		d.factors = cases.Inputs.Factors
	} else if j := firstUnusable(d.values); j >= 0 {
		mistake.Panicf("%s has %v for %q, which is too large for a map", cases.Label(j/d.inputs), d.values[j], d.names[j%d.inputs])
	}
	if cases.Len() < task.Table().Len() {
		d.notes = cases.Notes
	}
	return d
}

// Len is the number of cases.
func (d Data) Len() int {
	if d.inputs == 0 {
		mistake.Panicf("the data have not been made yet")
	}
	return len(d.values) / d.inputs
}

// Case returns a copy of the values of one case, counted from 0, in their original units.
func (d Data) Case(i int) []float64 {
	mistake.UnlessIndex("case", i, d.Len())
	return slices.Clone(d.row(i))
}

// Labeled gives each case a name, or the name of its class.
func (d Data) Labeled(labels ...string) Data {
	if len(labels) != d.Len() {
		mistake.Panicf("there are %d labels for %d cases", len(labels), d.Len())
	}
	d.labels = slices.Clone(labels)
	return d
}

// Where keeps the cases for which keep is true, to cut a shape out of a [Square], say.
func (d Data) Where(keep func(x []float64) bool) Data {
	kept := d
	kept.values, kept.labels = nil, nil
	for i := range d.Len() {
		if keep(d.Case(i)) {
			kept.values = append(kept.values, d.row(i)...)
			if d.labels != nil {
				kept.labels = append(kept.labels, d.labels[i])
			}
		}
	}
	if kept.values == nil {
		mistake.Panicf("Where keeps none of the %d cases", d.Len())
	}
	return kept
}

// Plus adds the cases of other data. A case that is there twice is seen twice as often.
func (d Data) Plus(others ...Data) Data {
	for _, other := range others {
		switch {
		case other.inputs != d.inputs:
			mistake.Panicf("cases of %d values cannot be added to cases of %d", other.inputs, d.inputs)
		case (other.factors == nil) != (d.factors == nil):
			mistake.Panicf("one set of cases is scaled and the other is not: make both with Cases, and with or without Unscaled")
		case d.labels != nil || other.labels != nil:
			d.labels = slices.Concat(d.labelsOrBlanks(), other.labelsOrBlanks())
		}
		d.values = slices.Concat(d.values, other.values)
		d.factors = slices.Clone(d.factors)
		for j, factor := range other.factors {
			d.factors[j] = max(d.factors[j], factor)
		}
	}
	return d
}

func (d Data) labelsOrBlanks() []string {
	if d.labels == nil {
		return make([]string, d.Len())
	}
	return d.labels
}

func (d Data) row(i int) []float64 { return d.values[i*d.inputs:][:d.inputs] }

// input returns one input of rows that lie one after another.
func (d Data) input(j int, rows []float64) []float64 {
	return lists.Make(len(rows)/d.inputs, func(i int) float64 { return rows[i*d.inputs+j] })
}
