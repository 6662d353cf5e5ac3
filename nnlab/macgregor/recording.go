package macgregor

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// maxRecorded is the most numbers, and the most spikes, that one recording holds.
const maxRecorded = 10_000_000

// Recording is what happened in a run. Its times are in ms from the start of that run.
type Recording struct {
	net       *Net
	start, ms int
	layers    []layerRecord
	traces    []trace
	spikes    int // how many it holds

	// Those of each layer and each tract, as the run began.
	neuronParams []NeuronParams
	tractParams  []TractParams
}

type layerRecord struct {
	layer  *Layer
	counts []int // of each neuron's spikes
	timed  bool  // the spikes of all its neurons are kept
	traced []int32
	spikes []spike
}

type spike struct{ time, neuron int32 }

// Run runs the net for some ms, from where it is. It counts every neuron's spikes,
// and records what the probes ask for.
func (n *Net) Run(ms int, probes ...Probe) *Recording {
	r := &Recording{net: n, start: n.time}
	r.neuronParams = lists.Map(n.layers, func(l *Layer) NeuronParams { return l.Params })
	r.tractParams = lists.Map(n.tracts, func(t *Tract) TractParams { return t.Params })
	r.layers = lists.Map(n.layers, func(l *Layer) layerRecord { return layerRecord{layer: l, counts: make([]int, l.Len())} })
	for _, p := range probes {
		record := r.of(p.layer)
		record.timed = record.timed || p.traces == nil
		for _, t := range p.traces {
			t.values = []float64{t.read()}
			if t.quantity == membraneTrace {
				record.traced = append(record.traced, int32(t.neuron))
			}
			r.traces = append(r.traces, t)
		}
	}
	return r.More(ms)
}

// More runs the net further and adds that to the recording, so that one figure
// can show what a change of input did.
func (r *Recording) More(ms int) *Recording {
	n := r.net
	n.ready(ms)
	if n.time != r.start+r.ms || len(n.layers) != len(r.layers) {
		mistake.Panicf("the net has run or grown since this recording ended, so start a new one with Run")
	}
	if numbers := float64(len(r.traces)) * float64(r.ms+ms); numbers > maxRecorded {
		mistake.Panicf("the probes would record %.0f numbers, but the limit is %d: record fewer neurons or fewer ms", numbers, maxRecorded)
	}
	for i := range r.traces {
		r.traces[i].values = slices.Grow(r.traces[i].values, ms)
	}
	n.simulate(ms, n.Learning, r.sample)
	return r
}

func (r *Recording) sample() {
	r.ms++
	for i := range r.traces {
		r.traces[i].values = append(r.traces[i].values, r.traces[i].read())
	}
	for k := range r.layers {
		record := &r.layers[k]
		for _, i := range record.layer.spikes {
			record.counts[i]++
			if record.timed || slices.Contains(record.traced, i) {
				record.spikes = append(record.spikes, spike{int32(r.ms), i})
				r.spikes++
			}
		}
	}
	if r.spikes > maxRecorded {
		mistake.Panicf("after %d ms the recording holds over %d spikes, which is its limit: record fewer layers or fewer ms", r.ms, maxRecorded)
	}
}

func (r *Recording) of(l *Layer) *layerRecord {
	i := slices.IndexFunc(r.layers, func(record layerRecord) bool { return record.layer == l })
	if i < 0 {
		mistake.Panicf("that layer is not in the net that was run")
	}
	return &r.layers[i]
}

// Duration is the length of the recording in ms.
func (r *Recording) Duration() int { return r.ms }

// Counts returns how often each neuron of a layer fired.
func (r *Recording) Counts(l *Layer) []int { return slices.Clone(r.of(l).counts) }

// Rate is the mean number of spikes per neuron per second (Hz) in some layers, or
// in the whole net if given none.
func (r *Recording) Rate(layers ...*Layer) float64 {
	if len(layers) == 0 {
		layers = r.net.layers[:len(r.layers)]
	}
	spikes, neurons := 0, 0
	for _, l := range layers {
		for _, count := range r.of(l).counts {
			spikes += count
		}
		neurons += l.Len()
	}
	return r.hertz(spikes) / float64(neurons)
}

func (r *Recording) hertz(spikes int) float64 { return 1000 * float64(spikes) / float64(max(1, r.ms)) }

// Fired is the pattern of the neurons of a layer that fired at least once.
func (r *Recording) Fired(l *Layer) pattern.Pattern {
	counts := r.of(l).counts
	return pattern.From(l.rows, l.Len()/l.rows, func(i int) bool { return counts[i] > 0 })
}

// SpikeTimes lists when a neuron fired. It needs the probe [Spikes] or [Membrane].
func (r *Recording) SpikeTimes(l *Layer, neuron int) []int {
	record := r.of(l)
	if i := int32(l.index(neuron)); !record.timed && !slices.Contains(record.traced, i) {
		mistake.Panicf("the spike times of %s were not recorded: give Run the probe macgregor.Spikes", l.nameOf(neuron))
	}
	own := lists.Filter(record.spikes, func(s spike) bool { return int(s.neuron) == neuron })
	return lists.Map(own, func(s spike) int { return int(s.time) })
}

// Membrane returns a neuron's potential at 0, 1, 2, … ms, where 0 is rest and 1 the threshold.
func (r *Recording) Membrane(l *Layer, neuron int) []float64 {
	return r.values(source{quantity: membraneTrace, layer: l, neuron: neuron}, "Membrane")
}

// Conductance returns how far one kind of receptor of a neuron was open at 0, 1, 2, … ms.
func (r *Recording) Conductance(l *Layer, neuron int, receptor Receptor) []float64 {
	return r.values(source{quantity: conductanceTrace, layer: l, neuron: neuron, receptor: receptor}, "Conductances")
}

// Weight returns one weight at 0, 1, 2, … ms.
func (r *Recording) Weight(t *Tract, to, from int) []float64 {
	return r.values(source{quantity: weightTrace, tract: t, neuron: to, sender: from}, "Weights")
}

func (r *Recording) values(s source, probe string) []float64 {
	i := slices.IndexFunc(r.traces, func(t trace) bool { return t.source == s })
	if i < 0 {
		mistake.Panicf("that was not recorded for neuron %d: give Run the probe macgregor.%s", s.neuron, probe)
	}
	return slices.Clone(r.traces[i].values)
}
