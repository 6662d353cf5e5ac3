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

func (m *Map) newBatch(steps int) batch {
	return batch{vec.NewMatrix(m.Inputs(), steps), vec.NewMatrix(steps, m.Units()), vec.NewMatrix(steps, steps), vec.NewMatrix(steps, m.Units())}
}

// learn makes the steps of a batch, each with the parameters that next gives. It
// is for a map without flags.
func (m *Map) learn(b *batch, next func() Params) {
	steps := b.shares.Rows()
	m.measure(b.distances, b.inputs)
	if steps > 1 {
		b.between.Clear()
		vec.AddSquaredDistances(b.between, b.inputs, b.inputs)
	}
	for k := range steps {
		m.Params = next()
		m.activate(m.winner(b.distances.Row(k)))
		m.share(b.shares.Row(k))
		if k+1 < steps {
			vec.FollowPull(b.distances.RowsFrom(k+1, steps), b.shares.Row(k), b.distances.Row(k), b.between.Row(k)[k+1:])
		}
	}
	m.pull(b.shares, b.inputs)
}
