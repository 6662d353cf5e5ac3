package kohonen

import (
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A part is the units that one core trains: all, or half. Its map has only their weights, and no flags.
type part struct {
	*Map
	units span
	side  *parallel.Side[candidate] // nil for all
}

type candidate struct {
	unit     int
	distance float64
}

// winnerOfAll lets the winners of the halves compete.
func (p *part) winnerOfAll(distances []float64) int {
	winner := p.winner(distances)
	if p.side == nil {
		return winner
	}
	own := candidate{p.units.start + winner, distances[winner]}
	if other := p.side.Meet(own); other.distance < own.distance || other.distance == own.distance && other.unit < own.unit {
		return other.unit
	}
	return own.unit
}

func (p *part) goesOn() bool {
	if p.side == nil {
		return !progress.Interrupted()
	}
	if progress.Interrupted() {
		p.side.Quit()
	}
	return !p.side.Quitting()
}

// worthHalving is the least weights for which a second core gains more than meeting it costs.
const worthHalving = 16_000

// advance makes steps up to end, on two cores for as long as that goes well. Each unit
// gets the same arithmetic either way.
func (t *training) advance(m *Map, end int) {
	if start := t.step; !t.alone && m.Units()*m.Inputs() >= worthHalving && m.Units() >= 64 && end-start >= 100 {
		middle, whole := m.Units()/32*16, *m
		t.alone = !parallel.Lockstep(func(side *parallel.Side[candidate]) {
			p := part{New(whole.width, whole.height), [2]span{{0, middle}, {middle, whole.Units()}}[side.Half], side}
			home := whole.weights.ColumnsFrom(p.units.start, p.units.end)
			p.weights, p.inputFlags, p.liveInputs = vec.NewMatrix(whole.Inputs(), p.units.end-p.units.start), whole.inputFlags, whole.liveInputs
			p.weights.Copy(home)
			step := t.learn(&p, start, end)
			if home.Copy(p.weights); side.Half == 0 {
				t.step, m.Params, m.activations = step, p.Params, p.activations
			}
		})
	}
	t.step = t.learn(&part{Map: m, units: span{0, m.Units()}}, t.step, end)
}
