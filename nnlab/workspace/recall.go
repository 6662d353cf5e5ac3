package workspace

import (
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// AddNoise flips each node, between on and off, with probability rate. Clamped
// and deactivated nodes stay as they are.
func (n Nodes) AddNoise(rate float64) {
	mistake.UnlessRate("the noise rate", rate)
	spec, before := n.variable(Activation), n.Pattern()
	after := before.Noisy(rate, n.w.nextSeed())
	for k, node := range n.each {
		if after.IsOn(k) == before.IsOn(k) || !n.record().Flags[node].Free() {
			continue
		}
		value := spec.off
		if after.IsOn(k) {
			value = spec.on
		}
		n.w.paradigm.set(Activation, n.layer, node, value)
	}
}

// Lesioned is the share of the weights that lesions have cut since the tract last learned.
func (t Tract) Lesioned() float64 {
	if cut := t.record().Lesion; cut != nil {
		return cut.Share
	}
	return 0
}

// Gauge returns the energy of the present state, and whether no step can change that state.
func (h *Hopfield) Gauge() (energy float64, stable bool) {
	h.ready()
	run := h.net.Run(h.now(), append(h.flagOptions(), hopfield.Limit(0), hopfield.Temperature(h.Params.Temperature))...)
	return run.StartEnergy, run.Stop == hopfield.FixedPoint
}

// Learned lists the different states that were learned since the last layer was inserted.
func (h *Hopfield) Learned() []pattern.Pattern {
	h.ready()
	var learned []pattern.Pattern
	for _, memory := range h.net.Stored() {
		learned = append(learned, memory.Pattern)
	}
	return learned
}

// Test is [hopfield.Net.Test] with the workspace's temperature and its clamped
// and deactivated nodes. The workspace stays as it is.
func (h *Hopfield) Test(patterns []pattern.Pattern, options ...hopfield.Option) hopfield.Test {
	h.ready()
	own := append(h.flagOptions(), hopfield.Temperature(h.Params.Temperature))
	return h.net.Test(patterns, append(own, options...)...)
}
