package backprop

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// inOwnScale returns the cases in the scale that the net first learned in, since
// its weights mean something else in any other. A layer that has not been trained
// yet takes the scale of the cases.
func (n *Net) inOwnScale(cases dataset.Cases) dataset.Cases {
	if n.Rule != Linear {
		cases = cases.Lifted()
	}
	inputs, outputs := scaleOf(n.inputLayers(), cases.Inputs.Scale), scaleOf(n.outputLayers(), cases.Outputs.Scale)
	if inputs.Equal(cases.Inputs.Scale) && outputs.Equal(cases.Outputs.Scale) {
		return cases
	}
	if cases.Unscaled {
		mistake.Panicf("the task is Unscaled, but this net keeps the scale that it first learned in: use Unscaled from its first training on, or not at all")
	}
	cases.Inputs.Scale, cases.Outputs.Scale = inputs, outputs
	cases.Notes = append(cases.Notes, "The values are scaled as in the net's first training.")
	return cases
}

// scaleOf joins the scales of some layers, and fills the gaps from another.
func scaleOf(layers []*Layer, other dataset.Scale) dataset.Scale {
	joined, first := cloneScale(other), 0
	for _, l := range layers {
		copy(joined.Factors[first:], l.scale.Factors)
		copy(joined.Offsets[first:], l.scale.Offsets)
		first += l.Len()
	}
	return joined
}

// keepScale gives each layer its part of a scale.
func keepScale(layers []*Layer, s dataset.Scale) {
	s = cloneScale(s)
	for _, l := range layers {
		l.scale = dataset.Scale{Factors: s.Factors[:l.Len()], Offsets: s.Offsets[:l.Len()]}
		s = dataset.Scale{Factors: s.Factors[l.Len():], Offsets: s.Offsets[l.Len():]}
	}
}

func cloneScale(s dataset.Scale) dataset.Scale {
	return dataset.Scale{Factors: slices.Clone(s.Factors), Offsets: slices.Clone(s.Offsets)}
}

// outOfReach names the first target that a logistic unit cannot give, or is empty.
func outOfReach(cases dataset.Cases) string {
	outputs := cases.Outputs
	at := slices.IndexFunc(outputs.Scaled(), func(t float64) bool { return t < 0 || t > 1 })
	if at < 0 {
		return ""
	}
	j := at % outputs.Len()
	return fmt.Sprintf("output %q is %v for %s, but this net can only answer from %s to %s", outputs.Names[j], outputs.Values[at],
		cases.Label(at/outputs.Len()), figure.Format(outputs.Offsets[j]), figure.Format(outputs.Offsets[j]+outputs.Factors[j]))
}
