package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// checked returns the schedule with its Tests filled in.
func (s Schedule) checked() Schedule {
	if s.Epochs == 0 {
		mistake.Panicf("the training has no epochs: say how many, as in Epochs: 100")
	}
	mistake.UnlessWithin("the number of epochs", s.Epochs, 1, MaxEpochs)
	mistake.UnlessWithin("the number of tests", s.Tests, 0, MaxTests)
	if s.Tests == 0 {
		s.Tests = divisorNear(10, s.Epochs)
	}
	if s.Epochs%s.Tests != 0 {
		mistake.Panicf("%d tests do not divide %d epochs into equal parts, but %d would", s.Tests, s.Epochs, divisorNear(s.Tests, s.Epochs))
	}
	return s
}

func divisorNear(wanted, of int) int {
	for distance := 0; ; distance++ {
		for _, d := range []int{wanted + distance, wanted - distance} {
			if of%d == 0 {
				return d
			}
		}
	}
}

// mostSavedWeights bounds the memory of a run's checkpoints.
const mostSavedWeights = 50_000_000

// check stops unless the net can learn the lesson.
func (l lesson) check(n *Net) {
	mistake.Check(n.checkReady())
	if n.Eta == 0 {
		mistake.Panicf("the learning rate is 0, so the net would learn nothing: set it, as in Eta: 0.1")
	}
	for _, layer := range n.layers {
		if len(layer.in)+len(layer.out) == 0 {
			mistake.Panicf("layer %q has no tract: connect it before training", layer.name)
		}
	}
	inputs, outputs := unitsIn(n.inputLayers()), unitsIn(n.outputLayers())
	if inputs != l.cases.Inputs.Len() || outputs != l.cases.Outputs.Len() {
		mistake.Panicf("the task needs %d input and %d output units, but the net has %d and %d: check the layers' sizes, and that each tract names its receiver first",
			l.cases.Inputs.Len(), l.cases.Outputs.Len(), inputs, outputs)
	}
	if l.cases.Len() < 2 && !l.AllCases {
		mistake.Panicf("one case cannot be split into training and test cases: set AllCases: true")
	}
	if n.weightCount()*(l.Tests+1) > mostSavedWeights {
		mistake.Panicf("%d checkpoints of %d weights would take too much memory: set fewer Tests", l.Tests+1, n.weightCount())
	}
	if n.Rule != Linear {
		mistake.Check(l.cases.NegativeTarget())
	}
	if at := slices.IndexFunc(l.targets, func(t float64) bool { return t != 0 && t != 1 }); at >= 0 && n.Rule == Threshold {
		mistake.Panicf("the output %q is %v for %s, but a threshold unit is only ever off or on: use the Logistic rule",
			l.cases.Outputs.Names[at%outputs], l.cases.Outputs.Values[at], l.cases.Label(at/outputs))
	}
}

// weightCount includes the biases.
func (n *Net) weightCount() int {
	count := unitsIn(n.order)
	for _, t := range n.tracts {
		count += t.size()
	}
	return count
}
