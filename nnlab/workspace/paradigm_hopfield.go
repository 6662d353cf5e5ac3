package workspace

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Hopfield is a workspace whose layers together form one Hopfield net. A node
// that no tract reaches has an input of 0, so clamp a layer that only sends.
type Hopfield struct {
	*Workspace
	Params HopfieldParams

	convention hopfield.Convention
	activation []variable
	net        *hopfield.Net
	on         []bool // the states of all nodes
	flags      []unit.Flags
	spans      []hopfield.Span
	blocks     []hopfield.Tract
}

// HopfieldParams are the parameters of a Hopfield workspace.
type HopfieldParams struct {
	CycleSteps  int     `default:"100" min:"1" max:"100000000" meaning:"how many nodes an act cycle picks, at random and with replacement"`
	Temperature float64 `default:"0" min:"0" max:"100" meaning:"how much chance there is in a node's update; at 1, memory is gone"`
}

func hopfieldName(c hopfield.Convention) string { return fmt.Sprintf("Hopfield (%v)", c) }

// NewHopfield returns an empty Hopfield workspace. The syllabus's classic rule is
// hopfield.Syllabus, and its variant hopfield.Griffioen. The seed is optional.
func NewHopfield(c hopfield.Convention, seed ...int) *Hopfield {
	hopfield.New(c, 1, 1) // refuses what is no convention
	off := float64(c.Off())
	h := &Hopfield{Params: params.Defaults[HopfieldParams](), convention: c, activation: []variable{{
		Spec: params.Spec{Name: string(Activation), Meaning: "the node's state: on or off", Default: off, Min: off, Max: 1},
		off:  off, on: 1, binary: true,
	}}}
	h.Workspace = newWorkspace(hopfieldName(c), h, seed)
	return h
}

// Settle makes steps until no node would change, or until it is clear that this
// will not happen, and says which.
func (h *Hopfield) Settle() hopfield.Stop {
	h.ready()
	return h.run()
}

// Energy is the energy of the present state. Deactivated nodes add nothing.
func (h *Hopfield) Energy() float64 {
	energy, _ := h.Gauge()
	return energy
}

// Identify names the present state by what was learned since the last layer was inserted.
func (h *Hopfield) Identify() hopfield.Identity {
	h.ready()
	return h.net.Identify(h.now())
}

// Gauge returns the energy of the present state, and whether no step can change that state.
func (h *Hopfield) Gauge() (energy float64, stable bool) {
	h.ready()
	run := h.net.Run(h.now(), h.options(hopfield.Limit(0))...)
	return run.StartEnergy, run.Stop == hopfield.FixedPoint
}

// Learned lists the different states that were learned since the last layer was inserted.
func (h *Hopfield) Learned() []pattern.Pattern {
	h.ready()
	return lists.Map(h.net.Stored(), func(m hopfield.Memory) pattern.Pattern { return m.Pattern })
}

// Test is [hopfield.Net.Test] with the workspace's temperature and its clamped
// and deactivated nodes. The workspace stays as it is.
func (h *Hopfield) Test(patterns []pattern.Pattern, options ...hopfield.Option) hopfield.Test {
	h.ready()
	return h.net.Test(patterns, h.options(options...)...)
}

// Net returns a copy of the net, to use with the calls of package hopfield. Its
// units are the nodes of all layers, in order.
func (h *Hopfield) Net() *hopfield.Net {
	h.ready()
	return h.net.Copy()
}

// now is the state of all nodes, in the shape of the layer if there is only one.
func (h *Hopfield) now() pattern.Pattern {
	rows := 1
	if len(h.layers) == 1 {
		rows = h.layers[0].Height
	}
	return pattern.From(rows, len(h.on)/rows, func(i int) bool { return h.on[i] })
}

// options tells the net the temperature and which nodes are clamped or deactivated, before any more.
func (h *Hopfield) options(more ...hopfield.Option) []hopfield.Option {
	var clamped, deactivated []int
	for i, flags := range h.flags {
		switch {
		case flags.Free():
		case flags.Live():
			clamped = append(clamped, i)
		default:
			deactivated = append(deactivated, i)
		}
	}
	return append([]hopfield.Option{hopfield.Temperature(h.Params.Temperature), hopfield.Clamp(clamped...), hopfield.Deactivate(deactivated...)}, more...)
}

func (h *Hopfield) run(options ...hopfield.Option) hopfield.Stop {
	result := h.net.Recall(h.now(), h.options(append(options, hopfield.Seed(h.nextSeed()))...)...)
	h.on = lists.Make(len(h.on), result.Final.IsOn)
	return result.Stop
}

func (h *Hopfield) variables() []variable { return h.activation }
func (h *Hopfield) params() any           { return &h.Params }
func (h *Hopfield) act(steps int)         { h.run(hopfield.Limit(steps)) }

func (h *Hopfield) learn() {
	state := h.now()
	if state.Equal(h.lastSet) {
		state = state.Named(h.lastSet.Name())
	}
	h.net.StoreIn(h.blocks, h.flags, state)
}

func (h *Hopfield) addLayer(name string, width, height int) {
	before, units := len(h.flags), len(h.flags)+width*height
	if units > hopfield.MaxUnits {
		mistake.Panicf("with layer %q the workspace would have %d nodes, but in Hopfield the limit is %d", name, units, hopfield.MaxUnits)
	}
	net := hopfield.New(h.convention, 1, units)
	for from := range before {
		for to := range before {
			net.SetWeight(to, from, h.net.Weight(to, from))
		}
	}
	h.net, h.spans = net, append(h.spans, hopfield.Span{First: before, Len: units - before})
	h.flags = append(h.flags, make([]unit.Flags, units-before)...)
	h.on = append(h.on, make([]bool, units-before)...)
}

func (h *Hopfield) addTract(to, from int) {
	h.blocks = append(h.blocks, hopfield.Tract{To: h.spans[to], From: h.spans[from]})
}

func (h *Hopfield) get(_ Variable, layer, node int) float64 {
	if h.on[h.spans[layer].First+node] {
		return 1
	}
	return h.activation[0].off
}

func (h *Hopfield) set(_ Variable, layer, node int, value float64) {
	h.on[h.spans[layer].First+node] = value == 1
}

func (h *Hopfield) setFlags(layer, node int, flags unit.Flags) {
	h.flags[h.spans[layer].First+node] = flags
}

func (h *Hopfield) weight(tract, to, from int) float64 {
	return h.net.Weight(h.blocks[tract].To.First+to, h.blocks[tract].From.First+from)
}

func (h *Hopfield) setWeight(tract, to, from int, value float64) {
	h.net.SetWeight(h.blocks[tract].To.First+to, h.blocks[tract].From.First+from, value)
}

func (h *Hopfield) reset(layer int) {
	for node, flags := range h.layers[layer].Flags {
		if flags.Free() {
			h.set(Activation, layer, node, float64(h.stream.IntN(2)))
		}
	}
}

type hopfieldState struct {
	plainState
	Learned []learned `json:"Learned"`
}

type learned struct {
	Name    string `json:"Name,omitempty"`
	Drawing string `json:"Drawing"`
	Times   int    `json:"Times"`
}

func (h *Hopfield) state() any {
	s := hopfieldState{plainState: h.plainState()}
	if h.net != nil {
		for _, m := range h.net.Stored() {
			s.Learned = append(s.Learned, learned{m.Pattern.Name(), m.Pattern.String(), m.Times})
		}
	}
	return s
}

func (h *Hopfield) restore(decode func(any)) {
	s := decoded[hopfieldState](decode)
	h.restorePlain(s.plainState)
	for _, m := range s.Learned {
		mistake.UnlessWithin("the times that a pattern was learned", m.Times, 1, 1<<24)
		p := pattern.Draw(m.Drawing).Named(m.Name)
		for range m.Times {
			h.net.StoreIn(nil, h.flags, p) // in no tract: only to be known by Identify
		}
	}
}
