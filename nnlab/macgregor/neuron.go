package macgregor

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Neuron is one neuron in a dish, to try things on. Each call starts it from rest.
type Neuron struct {
	Params NeuronParams
	Input  float64 // a steady excitatory conductance
}

// NewNeuron returns a neuron with the usual parameters, under a steady input.
func NewNeuron(input float64) *Neuron {
	checkInput(input)
	return &Neuron{Params: params.Defaults[NeuronParams](), Input: input}
}

// dish makes a net with a copy of the neuron for each input.
func (n *Neuron) dish(inputs ...float64) (*Net, *Layer) {
	net := New(1)
	cells := net.AddLayer("neuron", len(inputs))
	cells.Params = n.Params
	cells.SetInput(inputs...)
	return net, cells
}

// Run records the neuron for some ms.
func (n *Neuron) Run(ms int) Response {
	net, cell := n.dish(n.Input)
	return Response{net.Run(ms, Membrane(cell), Conductances(cell, 0)), cell}
}

// Receive records the neuron for some ms, while a sender fires at these times, or
// once at 0 ms if given none. The spikes go through a weight and a receptor.
func (n *Neuron) Receive(ms int, r Receptor, weight float64, times ...int) Response {
	net, cell := n.dish(n.Input)
	sender := net.AddLayer("sender", 1)
	net.Connect(cell, sender, Through(r), Weight(weight))
	if len(times) == 0 {
		times = []int{0}
	}
	recording := net.Run(0, Membrane(cell), Conductances(cell, 0))
	for _, time := range slices.Sorted(slices.Values(times)) {
		mistake.UnlessWithin("the time of a spike", time, 0, ms)
		recording.More(time - recording.ms)
		if sender.Fires(0) {
			mistake.Panicf("the time %d is given twice, but a sender fires at most once in a ms", time)
		}
		sender.SetFires(0, true)
	}
	return Response{recording.More(ms - recording.ms), cell}
}

// Response is the recording of one [Neuron].
type Response struct {
	recording *Recording
	cell      *Layer
}

// SpikeTimes lists the ms at which the neuron fired.
func (r Response) SpikeTimes() []int { return r.recording.SpikeTimes(r.cell, 0) }

// Rate is the number of spikes per second (Hz).
func (r Response) Rate() float64 { return r.recording.Rate(r.cell) }

// Membrane returns the potential at 0, 1, 2, … ms, where 0 is rest and 1 the threshold.
func (r Response) Membrane() []float64 { return r.recording.Membrane(r.cell, 0) }

// Conductance returns how far a kind of receptor was open at 0, 1, 2, … ms.
func (r Response) Conductance(receptor Receptor) []float64 {
	return r.recording.Conductance(r.cell, 0, receptor)
}

// RateCurve is a neuron's firing rate, in Hz over its first second, at each of some inputs.
type RateCurve struct{ Inputs, Rates []float64 }

// Rates measures the neuron's firing rate under each of these inputs.
func (n *Neuron) Rates(inputs ...float64) RateCurve {
	if len(inputs) == 0 {
		mistake.Panicf("give the inputs at which to measure the rate, as in Rates(0.02, 0.05, 0.1)")
	}
	net, cells := n.dish(inputs...)
	recording := net.Run(1000)
	return RateCurve{slices.Clone(inputs), lists.Map(recording.Counts(cells), recording.hertz)}
}

// Pair returns how much a weight changes when the sender fires once and the receiver
// fires delay ms later, or earlier if the delay is negative. The options give the
// learning rates, as for [Net.Connect]; the weight starts at 0.5 unless they set it.
func Pair(delay int, options ...Option) float64 {
	mistake.UnlessWithin("the delay", delay, -10_000, 10_000)
	net := New(1)
	sender, receiver := net.AddLayer("sender", 1), net.AddLayer("receiver", 1)
	tract := net.Connect(receiver, sender, append([]Option{Weight(0.5)}, options...)...)
	sender.SetFlags(0, unit.Clamped)
	receiver.SetFlags(0, unit.Clamped)
	before := tract.Weight(0, 0)
	moment := func(time int) {
		sender.SetFires(0, time == 0)
		receiver.SetFires(0, time == delay)
		net.Learn()
	}
	moment(min(0, delay))
	if delay != 0 {
		net.Act(1)
		sender.SetFires(0, false)
		receiver.SetFires(0, false)
		net.Act(max(delay, -delay) - 1)
		moment(max(0, delay))
	}
	return tract.Weight(0, 0) - before
}

// TimingCurve is the change of a weight at each delay, in ms, of the receiver's spike.
type TimingCurve struct {
	Delays  []int
	Changes []float64
}

// Timing tries [Pair] at every delay from −50 to 200 ms.
func Timing(options ...Option) TimingCurve {
	delays := lists.Make(50+1+200, func(i int) int { return i - 50 })
	return TimingCurve{delays, lists.Map(delays, func(delay int) float64 { return Pair(delay, options...) })}
}
