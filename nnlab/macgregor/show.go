package macgregor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

const timeLabel = "time (ms)"

// Figure shows a panel for each kind of thing that was recorded, or else each layer's rate.
func (r *Recording) Figure() figure.Figure {
	var panels []figure.Showable
	add := func(c figure.Chart, height float64) {
		if len(c.Series) > 0 {
			c.X = figure.Axis{Label: timeLabel, Max: float64(max(1, r.ms))}
			panels = append(panels, figure.New(c).Size(680, height))
		}
	}
	raster := r.raster()
	add(raster, min(400, 160+10*raster.Y.Max))
	add(r.potentials(), 260)
	add(r.lines(conductanceTrace, "conductance"), 200)
	add(r.lines(weightTrace, "weight"), 260)
	shown := r.rates()
	if len(panels) == 1 {
		shown = panels[0].Figure()
	} else if len(panels) > 1 {
		shown = figure.Stack(panels...)
	}
	return shown.Caption(r.net.seedNote())
}

func (n *Net) seedNote() string {
	if !n.drawn {
		return ""
	}
	return fmt.Sprintf("Seed %d.", n.seed)
}

func (r *Recording) rates() figure.Figure {
	table := figure.Table{Header: []string{"layer", "neurons", "neurons that fired", "mean rate (Hz)"}}
	for _, record := range r.layers {
		l := record.layer
		table.Rows = append(table.Rows, []any{l.name, l.Len(), r.Fired(l).Count(), r.Rate(l)})
	}
	return figure.New(table).Title(fmt.Sprintf("A run of %d ms", r.ms))
}

// raster has a row for each neuron, from the top down and layer after layer.
func (r *Recording) raster() figure.Chart {
	var series []figure.Series
	below := 0
	for _, record := range r.layers {
		if !record.timed {
			continue
		}
		s := figure.Series{Style: figure.StyleTicks, Name: fmt.Sprintf("%s (%.3g Hz)", record.layer.name, r.Rate(record.layer))}
		s.X = lists.Map(record.spikes, func(at spike) float64 { return float64(at.time) })
		s.Y = lists.Map(record.spikes, func(at spike) float64 { return float64(below + int(at.neuron)) })
		series = append(series, s)
		below += record.layer.Len()
	}
	return figure.Chart{Y: figure.Axis{Label: "neuron", Min: -0.5, Max: float64(below) - 0.5, Reversed: true}, Series: series}
}

// spikeTop is how high a spike is drawn, in mV, before the line drops to rest. The model
// gives a spike no shape.
const spikeTop = -40

func (r *Recording) potentials() figure.Chart {
	c := figure.Chart{Y: figure.Axis{Label: "membrane potential (mV)"}}
	for _, t := range r.traces {
		if t.quantity != membraneTrace {
			continue
		}
		s, spikes := figure.Series{Name: t.name}, r.SpikeTimes(t.layer, t.neuron)
		for time, e := range t.values {
			x, mV := float64(time), Millivolts(e)
			s.X, s.Y = append(s.X, x), append(s.Y, mV)
			if len(spikes) > 0 && spikes[0] == time {
				s.X, s.Y = append(s.X, x, x), append(s.Y, max(mV, spikeTop), Millivolts(0))
				spikes = spikes[1:]
			}
		}
		c.Series = append(c.Series, s)
		if guide := (figure.Guide{At: Millivolts(t.layer.Params.Threshold), Label: "threshold"}); !slices.Contains(c.Guides, guide) {
			c.Guides = append(c.Guides, guide)
		}
	}
	if len(c.Series) == 1 && len(r.layers) <= 2 && r.layers[0].layer.Len() == 1 {
		c.Series[0].Name = ""
	}
	return c
}

// mostNames is the longest legend that is of use.
const mostNames = 8

// lines leaves out the channels that never opened.
func (r *Recording) lines(q quantity, label string) figure.Chart {
	c := figure.Chart{Y: figure.Axis{Label: label}}
	var times []float64
	for _, t := range r.traces {
		if t.quantity != q || q == conductanceTrace && slices.Max(t.values) == 0 {
			continue
		}
		for len(times) < len(t.values) {
			times = append(times, float64(len(times)))
		}
		c.Series = append(c.Series, figure.Series{Name: t.name, X: times, Y: t.values})
	}
	if len(c.Series) > mostNames {
		for i := range c.Series {
			c.Series[i].Name, c.Series[i].Color = "", 1
		}
	}
	return c
}

// Figure shows the potential in mV, and under it the channels that opened.
func (r Response) Figure() figure.Figure {
	times, caption := r.SpikeTimes(), "No spikes."
	if len(times) > 0 {
		caption = fmt.Sprintf("Spikes: %d, the first at %d ms. They are drawn as strokes, since the model gives them no shape.", len(times), times[0])
	}
	return r.recording.Figure().Caption(caption)
}

// Figure lists the neuron's parameters.
func (n *Neuron) Figure() figure.Figure {
	return figure.New(params.Table(&n.Params)).Title(fmt.Sprintf("A neuron with an input of %.12g", n.Input))
}

// Figure draws the rate against the input.
func (c RateCurve) Figure() figure.Figure {
	return figure.Lines(c.Inputs, c.Rates).XLabel("input (excitatory conductance)").YLabel("firing rate (Hz)")
}

// Figure draws the change of the weight against the timing of the two spikes.
func (c TimingCurve) Figure() figure.Figure {
	return figure.Lines(c.Delays, c.Changes).LineAtY(0, "").LineAtX(0, "").
		XLabel("time from the sender's spike to the receiver's (ms)").YLabel("change of the weight")
}

// Figure draws the conductance that one spike gives through a weight of 1.
func (r Receptor) Figure() figure.Figure {
	ms := int(5 * r.kinetics().decay)
	times := lists.Below[int](ms + 1)
	conductance := NewNeuron(0).Receive(ms, r, 1).Conductance(r)
	return figure.Lines(times, conductance).Title(r.String()).XLabel(timeLabel).YLabel("conductance").Size(340, 220)
}

// Figure draws the weights.
func (t *Tract) Figure() figure.Figure {
	if !t.fitsMatrix() {
		return figure.Say(fmt.Sprintf("A tract of %d connections to %q from %q, which is too large to draw.", t.Len(), t.to.name, t.from.name))
	}
	return figure.HeatMapOf(t).ColorLabel("weight").XLabel("from neuron of " + t.from.name).YLabel("to neuron of " + t.to.name)
}

// Figure lists the layer's parameters.
func (l *Layer) Figure() figure.Figure {
	return figure.New(params.Table(&l.Params)).Title(fmt.Sprintf("Layer %s, of %d neurons", l.name, l.Len()))
}

// Figure lists the layers and the tracts.
func (n *Net) Figure() figure.Figure {
	table := figure.Table{Header: []string{"part", "neurons", "connections", "receptors", "learning"}}
	for _, l := range n.layers {
		table.Rows = append(table.Rows, []any{"layer " + l.name, l.Len(), nil, nil, nil})
	}
	for _, t := range n.tracts {
		var used []string
		for r, gain := range t.Params.gains() {
			if *gain > 0 {
				used = append(used, Receptor(r).String())
			}
		}
		learns := t.Params.LTP+t.Params.HeteroLTD+t.Params.HomoLTD > 0
		table.Rows = append(table.Rows, []any{fmt.Sprintf("tract to %s from %s", t.to.name, t.from.name), nil, t.Len(), strings.Join(used, ", "), learns})
	}
	return figure.New(table).Title("A net of MacGregor neurons").Caption(n.seedNote())
}
