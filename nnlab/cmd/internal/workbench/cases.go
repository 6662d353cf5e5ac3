package workbench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// A trainingCase is the activations of all input layers, and the targets of all output layers.
type trainingCase struct{ inputs, targets []float64 }

// lesson is the cases on the shelf of a Backprop workspace, and how the net does on them.
// Its lists are replaced and never changed, so copies of a bench may share them.
type lesson struct {
	cases   []trainingCase
	outputs [][]float64 // for each case; nil if it does not fit the net
	epochs  int
	errors  []figure.Point // the root mean square, against the epoch
}

// nearEnough is how far from its target an output may be in a case that is learned.
const nearEnough = 0.1

// backprop returns the workspace if it is a Backprop net, and otherwise nil.
func (b *bench) backprop() *workspace.Backprop {
	net, _ := b.ws().value.(*workspace.Backprop)
	return net
}

// ends returns the layers that only send, and those that only receive.
func ends(w *workspace.Workspace) (inputs, outputs []workspace.Layer) {
	for _, l := range w.Layers() {
		sends := slices.ContainsFunc(w.Tracts(), func(t workspace.Tract) bool { return t.From() == l })
		receives := slices.ContainsFunc(w.Tracts(), func(t workspace.Tract) bool { return t.To() == l })
		if sends && !receives {
			inputs = append(inputs, l)
		} else if receives && !sends {
			outputs = append(outputs, l)
		}
	}
	return inputs, outputs
}

func valuesOf(layers []workspace.Layer, v workspace.Variable) (values []float64) {
	for _, l := range layers {
		values = append(values, l.Values(v)...)
	}
	return values
}

// spread calls set with each layer and its share of the values.
func spread(values []float64, layers []workspace.Layer, set func(workspace.Layer, []float64)) {
	for _, l := range layers {
		set(l, values[:l.Len()])
		values = values[l.Len():]
	}
}

// presentCase is what the layers hold now.
func (b *bench) presentCase() trainingCase {
	inputs, outputs := ends(b.Workspace)
	return trainingCase{valuesOf(inputs, workspace.Activation), valuesOf(outputs, workspace.Target)}
}

func (c trainingCase) hasSizeOf(other trainingCase) bool {
	return len(c.inputs) == len(other.inputs) && len(c.targets) == len(other.targets)
}

func (c trainingCase) hasInputsOf(other trainingCase) bool {
	return c.hasSizeOf(other) && slices.Equal(c.inputs, other.inputs)
}

// fittingCases are those that have as many inputs and targets as the net has now.
func (b *bench) fittingCases() []trainingCase {
	if len(b.lesson.cases) == 0 || b.backprop() == nil {
		return nil
	}
	return lists.Filter(b.lesson.cases, b.presentCase().hasSizeOf)
}

// keepCase puts the present case on the shelf, in place of any with the same inputs.
func (b *bench) keepCase(Action) {
	if b.backprop() == nil || len(b.Tracts()) == 0 {
		mistake.Panicf("a case needs a Backprop net with an input and an output layer: under Build, insert a tract first")
	}
	present, cases := b.presentCase(), slices.Clone(b.lesson.cases)
	if i := slices.IndexFunc(cases, present.hasInputsOf); i >= 0 {
		cases[i] = present
	} else if len(cases) < handover.MaxDrawings {
		cases = append(cases, present)
	} else {
		mistake.Panicf("the shelf is full, with %d cases: take one off first", len(cases))
	}
	b.lesson.cases = cases
}

// downsweep keeps the case from which it learns, as Learn keeps a drawing.
func (b *bench) downsweep(a Action) {
	b.did(b.ws().call((*workspace.Backprop).Downsweep))
	if len(b.lesson.cases) < handover.MaxDrawings {
		b.keepCase(a)
	}
}

func (b *bench) discardCase(a Action) {
	mistake.UnlessIndex("case", a.Index, len(b.lesson.cases))
	b.lesson.cases = slices.Delete(slices.Clone(b.lesson.cases), a.Index, a.Index+1)
}

func (b *bench) loadCase(a Action) {
	mistake.UnlessIndex("case", a.Index, len(b.lesson.cases))
	if b.backprop() == nil {
		mistake.Panicf("only a Backprop net takes cases")
	}
	c, present := b.lesson.cases[a.Index], b.presentCase()
	if !c.hasSizeOf(present) {
		mistake.Panicf("this case has %d inputs and %d targets, but the net has %d and %d",
			len(c.inputs), len(c.targets), len(present.inputs), len(present.targets))
	}
	for _, call := range b.present(c) {
		b.did(call)
	}
}

// present puts a case on the layers and sweeps up, and returns the calls that did so.
func (b *bench) present(c trainingCase) (calls []expression) {
	inputs, outputs := ends(b.Workspace)
	spread(c.inputs, inputs, func(l workspace.Layer, values []float64) {
		calls = append(calls, b.layer(b.indexOf(l)).call(workspace.Nodes.SetActivation, arguments(values)...))
	})
	spread(c.targets, outputs, func(l workspace.Layer, values []float64) {
		calls = append(calls, b.layer(b.indexOf(l)).call(workspace.Nodes.Set, append([]any{workspace.Target}, arguments(values)...)...))
	})
	return append(calls, b.ws().call((*workspace.Backprop).Upsweep))
}

func arguments(values []float64) []any { return lists.Map(values, func(v float64) any { return v }) }

// workPerCase counts a sweep's weights, and as many more as take the time of its calls.
func (b *bench) workPerCase() int {
	_, weights := b.Size()
	return weights + 100
}

// train goes through all cases, for some frames of an animation. With no case on the shelf, it takes the present one.
func (b *bench) train(a Action) {
	if len(b.fittingCases()) == 0 {
		b.keepCase(a)
	}
	cases := b.fittingCases()
	const workPerFrame = 20_000
	for frame := range a.Times {
		if frame > 0 {
			b.assess() // as after each frame when it was first played
		}
		// It starts slowly, so that the first fall of the error can be watched.
		epochs := max(min(1+b.lesson.epochs/20, workPerFrame/(len(cases)*b.workPerCase())), 1)
		b.trainEpochs(cases, epochs)
		b.lesson.epochs += epochs
	}
}

// trainEpochs makes the calls of one epoch, and then repeats them.
func (b *bench) trainEpochs(cases []trainingCase, epochs int) {
	var calls []expression
	for _, c := range cases {
		calls = append(calls, b.present(c)...)
		calls = append(calls, b.ws().call((*workspace.Backprop).Downsweep))
	}
	epoch := statement{code: strings.Join(lists.Map(calls, func(call expression) string { return call.code }), "\n")}
	for _, call := range calls {
		epoch.uses = append(epoch.uses, call.uses...)
	}
	b.write(epoch)
	for range epochs - 1 {
		for _, call := range calls {
			call.again()
		}
		b.write(epoch)
	}
}

// assess tries each case on a copy of the net, and extends the curve of the error.
func (b *bench) assess() {
	l := &b.lesson
	l.outputs = make([][]float64, len(l.cases))
	fitting := b.fittingCases()
	if len(fitting) == 0 {
		return
	}
	const mostWork = 1e7
	if len(fitting)*b.workPerCase() > mostWork {
		mistake.Panicf("a net this large would freeze the page with %d cases on the shelf: take some off, or train it in a cell", len(fitting))
	}
	trial := workspace.Copy(b.Workspace)
	inputs, outputs := ends(trial)
	squares := 0.0
	for i, c := range l.cases {
		if !c.hasSizeOf(fitting[0]) {
			continue
		}
		spread(c.inputs, inputs, func(l workspace.Layer, values []float64) { l.SetActivation(values...) })
		trial.ActStep()
		l.outputs[i] = valuesOf(outputs, workspace.Activation)
		for j, output := range l.outputs[i] {
			squares += (c.targets[j] - output) * (c.targets[j] - output)
		}
	}
	l.noteError(math.Sqrt(squares / float64(len(fitting)*len(fitting[0].targets))))
}

func (l *lesson) noteError(now float64) {
	const mostPoints = 300
	point := figure.Point{X: float64(l.epochs), Y: now}
	kept := l.errors
	if n := len(kept); n > 0 && kept[n-1].X == point.X {
		kept = kept[:n-1]
	} else if n == mostPoints { // all but the latest are thinned evenly over the epochs
		kept = slices.CompactFunc(slices.Clone(kept), func(p, q figure.Point) bool {
			return int(p.X/point.X*mostPoints/2) == int(q.X/point.X*mostPoints/2)
		})
	}
	l.errors = append(slices.Clip(kept), point)
}

// Training is what only a Backprop net has.
type Training struct {
	Cases   []CaseItem
	Errors  []figure.Point
	Error   string // "" if no case fits the net
	Summary string
	Learned bool // every case that fits is
}

// CaseItem is a case on the shelf, and what the net makes of it.
type CaseItem struct {
	Input, Target, Output []float64
	Columns               [2]int // of the input and of the target, as their layers have them
	Learned               bool
}

func (b *bench) training() *Training {
	if b.backprop() == nil {
		return nil
	}
	t, l := &Training{}, b.lesson
	inputs, outputs := ends(b.Workspace)
	fitting, learned := 0, 0
	for i, c := range l.cases {
		item := CaseItem{Input: c.inputs, Target: c.targets, Output: l.outputs[i], Columns: [2]int{len(c.inputs), len(c.targets)}}
		if item.Output != nil {
			fitting++
			item.Columns = [2]int{inputs[0].Width(), outputs[0].Width()}
			item.Learned = slices.EqualFunc(item.Output, c.targets, func(output, target float64) bool { return math.Abs(output-target) < nearEnough })
		}
		if item.Learned {
			learned++
		}
		t.Cases = append(t.Cases, item)
	}
	if fitting > 0 {
		t.Errors, t.Learned = l.errors, learned == fitting
		t.Error = fmt.Sprintf("%.3f", l.errors[len(l.errors)-1].Y)
		t.Summary = fmt.Sprintf("Epoch %d: %d of %d within %v of the target.", l.epochs, learned, fitting, nearEnough)
	}
	return t
}

func (b *bench) trainingAdvice(t *Training) string {
	drew := b.last.Do == "paint" || b.last.Do == "clear"
	present := b.presentCase()
	isKept := slices.ContainsFunc(b.lesson.cases, func(c trainingCase) bool { return c.hasInputsOf(present) && slices.Equal(c.targets, present.targets) })
	inputs, outputs := ends(b.Workspace)
	switch {
	case t.Error == "":
		return "Click input nodes to turn them on, and an output node to set its target, the bar at its foot. Then press Keep this case."
	case drew && !isKept:
		return "Press Keep this case, or Train will leave it out. Upsweep shows what the net makes of it."
	case t.Learned:
		return "Every case is learned. Click one to see it pass through the net, or look at the Weights."
	case b.lesson.epochs < 2000 || b.last.Do != "train":
		return "Keep more cases, or press Train, which goes through all of them again and again."
	case len(inputs)+len(outputs) == len(b.Layers()):
		return "If the error stays high, these cases may need a hidden layer, as XOR does."
	}
	return "The error may lie flat for long before it falls. A higher Eta, under Parameters, is quicker."
}

// casesCode is the cases as declarations, if there are any.
func (b *bench) casesCode() string {
	if len(b.lesson.cases) == 0 {
		return ""
	}
	rows := func(of func(trainingCase) []float64) string {
		return "[][]float64{" + list(lists.Map(b.lesson.cases, func(c trainingCase) string {
			return "\n{" + list(lists.Map(of(c), func(v float64) string { return literal(v).code })) + "}"
		})) + "}\n"
	}
	return "var caseInputs = " + rows(func(c trainingCase) []float64 { return c.inputs }) +
		"var caseTargets = " + rows(func(c trainingCase) []float64 { return c.targets })
}
