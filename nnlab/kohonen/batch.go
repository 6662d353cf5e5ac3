package kohonen

import "github.com/nnlab-go/course/nnlab/internal/vec"

// A batch is some steps in a row, which visit the weights only twice between them:
// for all distances before, and for all pulls after. The outcome is that of single
// steps, because each pull's effect on the later distances follows by geometry.
type batch struct {
	inputs    vec.Matrix // a column for each step
	distances vec.Matrix // squared, from each input to each unit
	between   vec.Matrix // squared, from each input to each other one
	shares    vec.Matrix
}

// batchSize is where that geometry begins to cost more than the visits that it saves.
func (m *Map) batchSize() int { return 4 * max(1, min(m.Inputs()/16, m.Units()/16, 4)) }

func newBatch(steps, inputs, units int) batch {
	return batch{vec.NewMatrix(inputs, steps), vec.NewMatrix(steps, units), vec.NewMatrix(steps, steps), vec.NewMatrix(steps, units)}
}

// learn makes the steps from one to before end, for the part of the map that it has.
// It returns the step that it reached.
func (t *training) learn(p *part, step, end int) int {
	var b batch
	for step < end && p.goesOn() {
		steps := min(p.batchSize(), end-step)
		if steps != b.shares.Rows() {
			b = newBatch(steps, p.Inputs(), p.units.end-p.units.start)
		}
		for k := range steps {
			b.inputs.SetColumn(k, t.input(step+k))
		}
		p.measure(b.distances, b.inputs)
		b.between.Clear()
		vec.AddSquaredDistances(b.between, b.inputs, b.inputs)
		for k := range steps {
			p.Params = t.at(step + k)
			p.activate(p.winnerOfAll(b.distances.Row(k)))
			p.share(b.shares.Row(k), p.units.start)
			vec.FollowPull(b.distances.RowsFrom(k+1, steps), b.shares.Row(k), b.distances.Row(k), b.between.Row(k)[k+1:])
		}
		p.pull(b.shares, b.inputs)
		if step += steps; p.units.start == 0 {
			t.job.Advance(steps)
		}
	}
	return step
}
