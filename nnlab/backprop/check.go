package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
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

// checkFit stops unless the net can be trained on the cases.
func (n *Net) checkFit(cases dataset.Cases, s Schedule) {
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
	if inputs != cases.Inputs.Len() || outputs != cases.Outputs.Len() {
		mistake.Panicf("the task needs %d input and %d output units, but the net has %d and %d: check the layers' sizes, and that each tract names its receiver first",
			cases.Inputs.Len(), cases.Outputs.Len(), inputs, outputs)
	}
	if len(n.contexts) > 0 && !cases.InOrder {
		mistake.Panicf("a context layer remembers the case before, so the cases must keep their order: make the task with PredictNext, or add .InOrder() to it")
	}
	if cases.Len() < 2 && !s.AllCases {
		mistake.Panicf("one case cannot be split into training and test cases: set AllCases: true")
	}
	n.checkMemory(s.Tests + 1)
}

// checkMemory stops if that many checkpoints would be too large.
func (n *Net) checkMemory(checkpoints int) {
	const (
		mostNumbers = 50_000_000
		forEachUnit = 6 // its activation, target, scale and errors
	)
	numbers := n.weightCount()
	if n.Momentum != 0 {
		numbers *= 2
	}
	numbers += forEachUnit * unitsIn(n.layers)
	if numbers > mostNumbers/checkpoints {
		mistake.Panicf("%d checkpoints of %d weights would take too much memory: set fewer Tests, or use a smaller net", checkpoints, n.weightCount())
	}
}

// checkTargets stops at a target that does not suit the rule.
func (l lesson) checkTargets(rule Rule) {
	if problem := outOfReach(l.cases); problem != "" && rule.isLogistic() && l.cases.Unscaled {
		mistake.Panicf("the %s: leave out Unscaled, or use the Linear rule", problem)
	}
	outputs := l.cases.Outputs.Len()
	if at := slices.IndexFunc(l.targets, func(t float64) bool { return t != 0 && t != 1 }); at >= 0 && rule == Threshold {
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
