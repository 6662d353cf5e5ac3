package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/progress"
)

// A pupil is a net between two checkpoints. Its input layers and targets point into
// the lesson, since copying each case would take a small net a quarter of its time.
type pupil struct {
	net             *Net
	inputs, outputs []*Layer
	values, targets []float64 // case after case
	interrupted     bool
}

func (l lesson) seat(n *Net) pupil {
	p := pupil{net: n, inputs: n.inputLayers(), outputs: n.outputLayers(), values: l.inputs, targets: l.targets}
	if slices.ContainsFunc(p.inputs, func(l *Layer) bool { return len(l.flagged) > 0 }) {
		p.values = nil // what the layers send, which is 0 for a deactivated unit
		for one := range slices.Chunk(l.inputs, unitsIn(p.inputs)) {
			present(p.inputs, one)
			for _, layer := range p.inputs {
				p.values = append(p.values, layer.sent...)
			}
		}
	}
	for _, layer := range n.order { // the next case overwrites all activations but the lesson's
		layer.mayLag = len(layer.in) == 1 && layer.in[0].from.IsInput()
	}
	return p
}

func (p *pupil) learn(cases []int, job *progress.Job) {
	inputWidth, targetWidth := unitsIn(p.inputs), unitsIn(p.outputs)
	for ; len(cases) > 0 && !p.interrupted; p.interrupted = progress.Interrupted() {
		batch := cases[:min(len(cases), 64)]
		for _, c := range batch {
			at := c * inputWidth
			for _, l := range p.inputs {
				l.sent, at = p.values[at:at+l.Len()], at+l.Len()
			}
			at = c * targetWidth
			for _, l := range p.outputs {
				l.targets, at = p.targets[at:at+l.Len()], at+l.Len()
			}
			p.net.upsweep()
			p.net.downsweep()
		}
		cases = cases[len(batch):]
		job.Advance(len(batch))
	}
}

// leave gives the layers their own activations and targets again.
func (p *pupil) leave() {
	for _, l := range p.net.order {
		l.weights.Settle()
		l.mayLag, l.targets = false, slices.Clone(l.targets)
	}
	for _, l := range p.inputs {
		l.sent = slices.Clone(l.sent)
	}
}
