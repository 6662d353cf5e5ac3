package macgregor

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Net is layers of spiking neurons, joined by tracts.
type Net struct {
	// Learning says whether [Net.Run] changes the weights of tracts that have a
	// learning rate. It starts as true.
	Learning bool

	layers []*Layer
	tracts []*Tract
	time   int
	seed   int
	stream random.Stream
	drawn  bool // something depends on the seed
}

// New returns an empty net. The seed, for random wiring and input, is optional.
func New(seed ...int) *Net {
	n := &Net{Learning: true, seed: random.Optional(seed)}
	n.stream = random.New(n.seed)
	return n
}

// draws returns the stream, and notes that results should now show the seed.
func (n *Net) draws() *random.Stream {
	n.drawn = true
	return &n.stream
}

// Seed is the seed that the net was given or drew.
func (n *Net) Seed() int { return n.seed }

// Time is the number of ms that the net has run.
func (n *Net) Time() int { return n.time }

// AddLayer adds neurons at rest: a number of them, or rows and columns of them.
func (n *Net) AddLayer(name string, size ...int) *Layer {
	if len(size) == 1 {
		size = []int{1, size[0]}
	}
	if len(size) != 2 {
		mistake.Panicf("give layer %q a number of neurons, or rows and columns, as in AddLayer(%[1]q, 10, 10)", name)
	}
	if size[0] < 1 || size[1] < 1 || size[0] > MaxNeurons/size[1] {
		mistake.Panicf("layer %q cannot be %d × %d: it needs from 1 to %d neurons", name, size[0], size[1], MaxNeurons)
	}
	count := size[0] * size[1]
	l := &Layer{
		Params: params.Defaults[NeuronParams](), net: n, name: name, rows: size[0],
		fires: make([]bool, count), traces: make([]senderTrace, count), flags: make([]unit.Flags, count),
	}
	for _, values := range []*[]float64{&l.membrane, &l.potassium, &l.input, &l.excitation, &l.inhibition, &l.exponents, &l.shares} {
		*values = make([]float64, count)
	}
	n.layers = append(n.layers, l)
	return l
}

// Copy returns a net that is the same now, and goes its own way. Find its parts with
// [Net.Layer] and [Net.Tract].
func (n *Net) Copy() *Net {
	twin := &Net{Learning: n.Learning, seed: n.seed, stream: n.stream, drawn: n.drawn}
	twinOf := map[*Layer]*Layer{}
	for _, l := range n.layers {
		twinOf[l] = twin.AddLayer(l.name, l.rows, l.Len()/l.rows)
		copy(twinOf[l].flags, l.flags)
	}
	for _, t := range n.tracts {
		same := newTract(twinOf[t.to], twinOf[t.from], t.Params)
		same.starts, same.receivers = t.starts, t.receivers // wiring never changes
		twin.tracts = append(twin.tracts, same)
	}
	mistake.Check(twin.Restore(n.State()))
	return twin
}

// Layer looks a layer up by its name.
func (n *Net) Layer(name string) *Layer {
	names := lists.Map(n.layers, (*Layer).Name)
	if !slices.Contains(names, name) {
		mistake.Panicf("there is no layer %q: the net has %q", name, names)
	}
	return n.layers[slices.Index(names, name)]
}

// Tract looks a tract up by its two layers, receiver first.
func (n *Net) Tract(to, from *Layer) *Tract {
	n.own(to)
	n.own(from)
	i := slices.IndexFunc(n.tracts, func(t *Tract) bool { return t.to == to && t.from == from })
	if i < 0 {
		mistake.Panicf("there is no tract to %q from %q (the receiver comes first)", to.name, from.name)
	}
	return n.tracts[i]
}

func (n *Net) own(l *Layer) {
	if l == nil || l.net != n {
		mistake.Panicf("that layer is not in this net: make it with the net's AddLayer")
	}
}

// Reset puts every layer at rest. Weights and inputs stay.
func (n *Net) Reset() {
	for _, l := range n.layers {
		l.Reset()
	}
}

// Act runs some ms without learning or recording.
func (n *Net) Act(ms int) {
	n.ready(ms)
	n.simulate(ms, false, func() {})
}

// Learn changes the weights once, from the spikes of this moment.
func (n *Net) Learn() {
	n.ready(0)
	n.learn()
}

// Cycle runs some ms in which the weights learn after each, without recording.
func (n *Net) Cycle(ms int) {
	n.ready(ms)
	n.simulate(ms, true, func() {})
}

// simulate makes steps, up to an interrupt, and calls look after each.
func (n *Net) simulate(ms int, learning bool, look func()) {
	progress.Repeat("Simulating", ms, func(int) {
		n.step()
		if learning {
			n.learn()
		}
		look()
	})
}

// ready checks and takes in what was changed by hand since the last step.
func (n *Net) ready(ms int) {
	if len(n.layers) == 0 {
		mistake.Panicf("the net is empty: add a layer first")
	}
	mistake.UnlessWithin("the number of ms", ms, 0, 1_000_000_000)
	for _, l := range n.layers {
		mistake.Check(params.Check(&l.Params))
		l.relist()
	}
	for _, t := range n.tracts {
		mistake.Check(params.Check(&t.Params))
	}
}

// step is 1 ms. Every tract carries the spikes of the step before.
func (n *Net) step() {
	n.time++
	for _, l := range n.layers {
		l.open()
	}
	for _, t := range n.tracts {
		t.transmit()
	}
	for _, l := range n.layers {
		l.update()
	}
	for _, l := range n.layers {
		if l.Params.Euler {
			l.checkStable()
		}
	}
	if n.time%256 == 0 {
		n.flushTiny()
	}
}

func (n *Net) learn() {
	for _, t := range n.tracts {
		t.learn()
	}
}

// flushTiny ends what has all but decayed. It would go on to become subnormal, and some
// processors multiply such numbers a hundred times more slowly.
func (n *Net) flushTiny() {
	const tiny = 1e-100
	for _, l := range n.layers {
		vec.Flush(l.membrane, tiny)
		vec.Flush(l.potassium, tiny)
	}
	for _, t := range n.tracts {
		for _, c := range t.channels {
			vec.Flush(c.Decaying, tiny)
			vec.Flush(c.Rising, tiny)
		}
	}
}
