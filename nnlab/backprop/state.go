package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// State is all that decides what a net does next, as plain data for a file.
type State struct {
	Settings
	Seed   int          `json:"Seed"`
	Stream uint64       `json:"Stream,string"`
	Layers []LayerState `json:"Layers"`
	Tracts []TractState `json:"Tracts"`
}

// LayerState is a layer in a [State].
type LayerState struct {
	Name        string       `json:"Name"`
	Activations []float64    `json:"Activations"`
	Targets     []float64    `json:"Targets"`
	Biases      []float64    `json:"Biases"`
	BiasChanges []float64    `json:"BiasChanges"` // empty without momentum
	Flags       []unit.Flags `json:"Flags"`
	Factors     []float64    `json:"Factors,omitempty"` // its scale, once it has been trained as an input or output
	Offsets     []float64    `json:"Offsets,omitempty"`
	ContextOf   *int         `json:"ContextOf,omitempty"` // the position of the layer that it copies
}

// TractState is a tract in a [State], between the layers at two positions.
type TractState struct {
	To      int       `json:"To"`
	From    int       `json:"From"`
	Weights []float64 `json:"Weights"` // sender after sender
	Changes []float64 `json:"Changes"` // empty without momentum
}

// State returns a copy of everything in the net.
func (n *Net) State() State {
	s := State{Settings: n.Settings, Seed: n.seed, Stream: uint64(n.stream), Layers: lists.Map(n.layers, (*Layer).state)}
	for _, l := range n.contexts {
		s.Layers[slices.Index(n.layers, l)].ContextOf = new(slices.Index(n.layers, l.contextOf))
	}
	for _, t := range n.tracts {
		s.Tracts = append(s.Tracts, TractState{To: slices.Index(n.layers, t.to), From: slices.Index(n.layers, t.from),
			Weights: bySender(t.weights), Changes: bySender(t.changes)})
	}
	return s
}

func (l *Layer) state() LayerState {
	s := LayerState{Name: l.name, Activations: l.Activations(), Targets: slices.Clone(l.targets), Biases: make([]float64, l.Len()),
		Flags: slices.Clone(l.flags), Factors: slices.Clone(l.scale.Factors), Offsets: slices.Clone(l.scale.Offsets)}
	if !l.IsInput() {
		s.Biases, s.BiasChanges = bySender(l.bias.weights), bySender(l.bias.changes)
	}
	return s
}

// bySender lists the numbers of a matrix, if there is one.
func bySender(m *vec.Matrix) []float64 {
	if m == nil {
		return nil
	}
	_, senders := m.Dims()
	return slices.Concat(lists.Make(senders, m.Column)...)
}

// Restore returns the net of a state, or says what is wrong with the state.
func Restore(s State) (*Net, error) {
	var n *Net
	err := mistake.Catch(func() {
		built := New(s.Seed)
		for _, l := range s.Layers {
			if l.ContextOf == nil {
				built.AddLayer(l.Name, len(l.Activations))
				continue
			}
			mistake.UnlessIndex("layer", *l.ContextOf, len(built.layers))
			built.AddContext(l.Name, built.layers[*l.ContextOf])
		}
		for _, t := range s.Tracts {
			mistake.UnlessIndex("layer", t.To, len(s.Layers))
			mistake.UnlessIndex("layer", t.From, len(s.Layers))
			built.Connect(built.layers[t.To], built.layers[t.From])
		}
		built.load(s)
		n = built
	})
	return n, err
}

// Copy returns a net that is the same now, and goes its own way.
func (n *Net) Copy() *Net { return mistake.Must(Restore(n.State())) }

// load puts a state into a net that has its layers and tracts.
func (n *Net) load(s State) {
	mistake.Check(s.check())
	n.Settings, n.stream = s.Settings, random.Stream(s.Stream)
	for i, saved := range s.Tracts {
		checkSaved("a tract", saved.Weights, saved.Changes, n.tracts[i].size())
		n.tracts[i].load(saved.Weights, saved.Changes)
	}
	for i, saved := range s.Layers {
		n.layers[i].load(saved)
	}
}

func (l *Layer) load(saved LayerState) {
	checkSaved("a list of biases", saved.Biases, saved.BiasChanges, l.Len())
	if !l.IsInput() {
		l.bias.load(saved.Biases, saved.BiasChanges)
	}
	l.loadScale(dataset.Scale{Factors: saved.Factors, Offsets: saved.Offsets})
	l.SetActivations(saved.Activations...)
	l.SetTargets(saved.Targets...)
	if len(saved.Flags) != l.Len() {
		mistake.Panicf("there are %d flags but layer %q has %d units", len(saved.Flags), l.name, l.Len())
	}
	for i, flags := range saved.Flags {
		l.SetFlags(i, flags)
	}
}

func (l *Layer) loadScale(s dataset.Scale) {
	if len(s.Offsets) != len(s.Factors) || len(s.Factors) != 0 && len(s.Factors) != l.Len() {
		mistake.Panicf("there are %d factors and %d offsets but layer %q has %d units", len(s.Factors), len(s.Offsets), l.name, l.Len())
	}
	mistake.Check(mistake.NotFinite("a scale", slices.Concat(s.Factors, s.Offsets)))
	if slices.Contains(s.Factors, 0) {
		mistake.Panicf("layer %q has a scaling factor of 0", l.name)
	}
	l.scale = cloneScale(s)
}

func (t *Tract) load(weights, changes []float64) {
	t.rememberChanges(len(changes) > 0)
	for j := range t.from.Len() {
		copy(t.weights.Column(j), weights[j*t.to.Len():])
		if t.changes != nil {
			copy(t.changes.Column(j), changes[j*t.to.Len():])
		}
	}
}

func checkSaved(name string, weights, changes []float64, count int) {
	if len(weights) != count || len(changes) != 0 && len(changes) != count {
		mistake.Panicf("%s has %d weights and %d changes where %d belong", name, len(weights), len(changes), count)
	}
	mistake.Check(mistake.NotFinite(name, weights))
	mistake.Check(mistake.NotFinite(name, changes))
}
