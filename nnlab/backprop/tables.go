package backprop

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// caseSet is the training cases or the test cases.
type caseSet struct {
	name  string
	cases []int
}

func (r Run) sets() []caseSet {
	return lists.Filter([]caseSet{{"training", r.Training}, {"test", r.Test}}, func(s caseSet) bool { return len(s.cases) > 0 })
}

// setOf says whether case i is for training or for testing.
func (r Run) setOf(i int) string {
	if _, isTest := slices.BinarySearch(r.Test, i); isTest {
		return "test"
	}
	return "training"
}

func (s caseSet) of(e Errors) []float64 {
	if s.name == "test" {
		return e.Test
	}
	return e.Training
}

// errorTable has a row for each of some checkpoints, each output and each set of cases.
func (r Run) errorTable(checkpoints ...Checkpoint) dataset.Table {
	var outputs, sets []string
	var epochs, errors, baselines, scaledErrors, scaledBaselines []float64
	for _, c := range checkpoints {
		for j, name := range r.Cases.Outputs.Names {
			for _, set := range r.sets() {
				scaled, baseline, factor := set.of(c.Errors)[j], set.of(r.Baseline)[j], r.Cases.Outputs.Factors[j]
				epochs = append(epochs, float64(c.Epoch))
				outputs, sets = append(outputs, name), append(sets, set.name)
				errors, baselines = append(errors, scaled*factor), append(baselines, baseline*factor)
				scaledErrors, scaledBaselines = append(scaledErrors, scaled), append(scaledBaselines, baseline)
			}
		}
	}
	return dataset.New(dataset.Numbers("epoch", epochs), dataset.Texts("output", outputs), dataset.Texts("cases", sets),
		dataset.Numbers("error", errors), dataset.Numbers("baseline", baselines),
		dataset.Numbers("scaled error", scaledErrors), dataset.Numbers("scaled baseline", scaledBaselines))
}

// Errors gives the root-mean-square error of each output, in original and scaled
// units, beside that of the baseline.
func (r Run) Errors() dataset.Table { return r.errorTable(r.last()).Without("epoch") }

// Table is [Run.Errors] at every checkpoint.
func (r Run) Table() dataset.Table {
	notes := r.notes()
	checkCells(r.errorCells(), "set fewer Tests")
	return r.errorTable(r.Checkpoints...).Named("errors").Noted(notes...)
}

func (r Run) errorCells() int {
	const columns = 7
	return columns * len(r.Checkpoints) * r.Cases.Outputs.Len() * len(r.sets())
}

// checkCells stops before tables are made that would dwarf the run.
func checkCells(cells int, advice string) {
	const most = 25_000_000
	if cells > most {
		mistake.Panicf("the tables of this run would have %d cells, but %d is the most: %s", cells, most, advice)
	}
}

// Predictions has a row for each case, with its inputs and with the actual and
// predicted value of each output, in original units.
func (r Run) Predictions() dataset.Table {
	all := lists.Below[int](r.Cases.Len())
	return r.caseTable(all, r.predictions()).Named(fmt.Sprintf("epoch %d", r.last().Epoch))
}

// Worst is the rows of [Run.Predictions] with the largest scaled error, over the
// named outputs or else over all.
func (r Run) Worst(count int, outputs ...string) dataset.Table {
	mistake.UnlessAtLeast("the number of cases", count, 1)
	predicted := r.predictions()
	order, sizes := lists.Below[int](r.Cases.Len()), r.caseErrors(predicted, outputs)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	return r.caseTable(order[:min(count, len(order))], predicted).Named("The worst cases")
}

// caseErrors is the scaled root-mean-square error of each case, over the named outputs or else over all.
func (r Run) caseErrors(predicted []float64, outputs []string) []float64 {
	actual := r.Cases.Outputs
	misses := make([]float64, actual.Len())
	return lists.Make(r.Cases.Len(), func(i int) float64 {
		for j, value := range actual.Case(i) {
			misses[j] = math.Abs(predicted[i*actual.Len()+j]-value) / actual.Factors[j]
		}
		return r.pooled(misses, outputs)
	})
}

func (r Run) caseTable(cases []int, predicted []float64) dataset.Table {
	columns := []dataset.Column{dataset.Numbers("case", lists.Map(cases, func(i int) int { return r.Cases.Numbers[i] }))}
	if r.Cases.Names != nil {
		columns = append(columns, dataset.Texts("label", lists.Map(cases, func(i int) string { return r.Cases.Names[i] })))
	}
	columns = append(columns, dataset.Texts("set", lists.Map(cases, r.setOf)))
	outputs, inputs := r.Cases.Outputs, r.Cases.Inputs
	for j, name := range outputs.Names {
		columns = append(columns, dataset.Numbers(name, column(outputs.Values, outputs.Len(), j, cases)),
			dataset.Numbers("predicted "+name, column(predicted, outputs.Len(), j, cases)))
	}
	for j, name := range inputs.Names {
		columns = append(columns, dataset.Numbers(name, column(inputs.Values, inputs.Len(), j, cases)))
	}
	return tableOf(columns)
}

// tableOf numbers any name that several columns have.
func tableOf(columns []dataset.Column) dataset.Table {
	for j, name := range dataset.UniqueNames(lists.Map(columns, func(c dataset.Column) string { return c.Name })) {
		columns[j].Name = name
	}
	return dataset.New(columns...)
}

// column picks variable j of some cases from values that lie case after case.
func column(values []float64, width, j int, cases []int) []float64 {
	return lists.Map(cases, func(i int) float64 { return values[i*width+j] })
}

// Sheets is what a workbook of the run holds: the errors, the last weights,
// the predictions at each checkpoint, and the scale.
func (r Run) Sheets() []dataset.Table {
	weightCells := 3 * r.Net().weightCount()
	predictionCells := len(r.Checkpoints) * r.Cases.Len() * (3 + r.Cases.Inputs.Len() + 2*r.Cases.Outputs.Len())
	checkCells(r.errorCells()+weightCells+predictionCells, "set fewer Tests, or save only its Table() or its Predictions()")
	sheets := []dataset.Table{r.Table(), r.weightTable()}
	for _, c := range r.Checkpoints {
		sheets = append(sheets, r.Until(c.Epoch).Predictions())
	}
	return append(sheets, r.scaleTable())
}

func (r Run) scaleTable() dataset.Table {
	inputs, outputs := r.Cases.Inputs, r.Cases.Outputs
	roles := slices.Concat(slices.Repeat([]string{"input"}, inputs.Len()), slices.Repeat([]string{"output"}, outputs.Len()))
	return dataset.New(dataset.Texts("variable", slices.Concat(inputs.Names, outputs.Names)), dataset.Texts("role", roles),
		dataset.Numbers("offset", slices.Concat(inputs.Offsets, outputs.Offsets)),
		dataset.Numbers("factor", slices.Concat(inputs.Factors, outputs.Factors)),
	).Named("scale").Noted("The net works with (value − offset) / factor.")
}

func (r Run) weightTable() dataset.Table {
	net := r.Net()
	names := r.unitNames(net)
	count := net.weightCount()
	receivers, senders, weights := make([]string, 0, count), make([]string, 0, count), make([]float64, 0, count)
	addRow := func(receiver, sender string, weight float64) {
		receivers, senders, weights = append(receivers, receiver), append(senders, sender), append(weights, weight)
	}
	for _, l := range net.order {
		for to, receiver := range names[l] {
			for _, t := range l.in {
				for from, sender := range names[t.from] {
					addRow(receiver, sender, t.Weight(to, from))
				}
			}
			addRow(receiver, "bias", l.Bias(to))
		}
	}
	return dataset.New(dataset.Texts("to", receivers), dataset.Texts("from", senders), dataset.Numbers("weight", weights)).Named("weights")
}

// unitNames calls input and output units after their variables, and others after their layer.
func (r Run) unitNames(net *Net) map[*Layer][]string {
	names := map[*Layer][]string{}
	inputs, outputs := r.Cases.Inputs.Names, r.Cases.Outputs.Names
	for _, l := range net.layers {
		switch {
		case l.takesCases():
			names[l], inputs = inputs[:l.Len()], inputs[l.Len():]
		case l.IsOutput():
			names[l], outputs = outputs[:l.Len()], outputs[l.Len():]
		default:
			names[l] = l.unitNames()
		}
	}
	return names
}

func (l *Layer) unitNames() []string {
	return lists.Make(l.Len(), func(i int) string { return fmt.Sprintf("%s %d", l.name, i) })
}

// hiddenName gives letters to several hidden layers, since their units have the numbers.
func hiddenName(i, count int) string {
	if count == 1 {
		return "hidden"
	}
	return fmt.Sprintf("hidden %c%s", 'A'+i%26, strings.Repeat("′", i/26))
}
