package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Correct is the share of all cases that the net gets right: each of the named
// outputs, or else of all, is on its target's side of 0.5, in scaled units.
func (r Run) Correct(outputs ...string) float64 {
	width := r.Cases.Outputs.Len()
	answers, targets := r.Net().answers(r.Cases.Inputs.Scaled()), r.Cases.Outputs.Scaled()
	judged := lists.Below[int](width)
	if len(outputs) > 0 {
		judged = lists.Map(outputs, r.output)
	}
	right := 0.0
	for i := range r.Cases.Len() {
		isWrong := func(j int) bool { return (answers[i*width+j] > 0.5) != (targets[i*width+j] > 0.5) }
		if !slices.ContainsFunc(judged, isWrong) {
			right++
		}
	}
	return right / float64(r.Cases.Len())
}

// CorrectCurve is [Run.Correct] at each checkpoint, ready for nnlab.Lines.
func (r Run) CorrectCurve(outputs ...string) (epochs []int, shares []float64) {
	r.last() // stops if there is no run
	return r.Epochs(), lists.Map(r.Epochs(), func(epoch int) float64 { return r.Until(epoch).Correct(outputs...) })
}

// CaseErrors has a row for each case: its text, its set, and its root-mean-square
// error in scaled units, over the named outputs or else over all.
func (r Run) CaseErrors(outputs ...string) dataset.Table {
	errors := r.caseErrors(r.predictions(), outputs)
	return tableOf(append(r.labels(), dataset.Texts("set", lists.Make(r.Cases.Len(), r.setOf)), dataset.Numbers("error", errors)))
}

// Activations has a row for each case: its text, and the activation of each unit of a layer.
func (r Run) Activations(layer string) dataset.Table {
	r.last() // stops if there is no run
	return r.activationTable(layer, r.Checkpoints[len(r.Checkpoints)-1:]).Without("epoch")
}

// ActivationHistory is [Run.Activations] at every checkpoint, with a first column "epoch".
func (r Run) ActivationHistory(layer string) dataset.Table {
	return r.activationTable(layer, r.Checkpoints)
}

func (r Run) activationTable(name string, checkpoints []Checkpoint) dataset.Table {
	net, inputs := r.Net(), r.Cases.Inputs.Scaled()
	layer := net.layers[mistake.Must(words.Find("layer", name, lists.Map(net.layers, (*Layer).Name)))]
	checkCells(len(checkpoints)*r.Cases.Len()*layer.Len(), "set fewer Tests, or choose fewer cases with On")
	var epochs []int
	var values []float64
	for _, c := range checkpoints {
		net.load(c.state)
		epochs = append(epochs, slices.Repeat([]int{c.Epoch}, r.Cases.Len())...)
		values = append(values, net.responses([]*Layer{layer}, inputs)...)
	}
	columns, rows := []dataset.Column{dataset.Numbers("epoch", epochs)}, lists.Below[int](len(epochs))
	for _, label := range r.labels() {
		columns = append(columns, dataset.Texts(label.Name, slices.Repeat(lists.Make(label.Len(), label.Text), len(checkpoints))))
	}
	for j, unit := range r.unitNames(net)[layer] {
		columns = append(columns, dataset.Numbers(unit, column(values, layer.Len(), j, rows)))
	}
	return tableOf(columns)
}

// labels is the task's columns of text or, if it has none, one that numbers the cases.
func (r Run) labels() []dataset.Column {
	if len(r.Cases.Texts) == 0 {
		return []dataset.Column{dataset.Texts("case", lists.Make(r.Cases.Len(), r.Cases.Label))}
	}
	return slices.Clone(r.Cases.Texts)
}
