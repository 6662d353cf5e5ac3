package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// State is all that decides what a net does next, as plain data for a file.
type State struct {
	Settings
	Seed   int
	Stream uint64 `json:",string"`
	Layers []LayerState
	Tracts []TractState
}

// LayerState is a layer in a [State]. BiasChanges is empty without momentum.
// Factors and Offsets are the scale of an input or output layer that has been trained.
type LayerState struct {
	Name                                      string
	Activations, Targets, Biases, BiasChanges []float64
	Flags                                     []unit.Flags
	Factors, Offsets                          []float64 `json:",omitempty"`
}

// TractState is a tract in a [State], between the layers at two positions.
// Weights lie sender by sender. Changes is empty without momentum.
type TractState struct {
	To, From         int
	Weights, Changes []float64
}

// State returns a copy of everything in the net.
func (n *Net) State() State {
	s := State{Settings: n.Settings, Seed: n.seed, Stream: uint64(n.stream)}
	for _, l := range n.layers {
		saved := LayerState{Name: l.name, Activations: l.Activations(), Targets: slices.Clone(l.targets), Biases: slices.Clone(l.biases()), Flags: slices.Clone(l.flags)}
		saved.Factors, saved.Offsets = slices.Clone(l.scale.Factors), slices.Clone(l.scale.Offsets)
		if l.changes != nil {
			saved.BiasChanges = slices.Clone(l.changes.Row(l.senders))
		}
		s.Layers = append(s.Layers, saved)
	}
	for _, t := range n.tracts {
		s.Tracts = append(s.Tracts, TractState{To: slices.Index(n.layers, t.to), From: slices.Index(n.layers, t.from),
			Weights: t.flat(t.to.weights), Changes: t.flat(t.to.changes)})
	}
	return s
}

// flat lists the tract's part of f, if there is one.
func (t *Tract) flat(f *vec.Affine) []float64 {
	if f == nil {
		return nil
	}
	all := make([]float64, 0, t.size())
	for _, row := range t.rows(f) {
		all = append(all, row...)
	}
	return all
}

// Restore returns the net of a state, or says what is wrong with the state.
func Restore(s State) (*Net, error) {
	var n *Net
	err := mistake.Catch(func() {
		built := New(s.Seed)
		for _, l := range s.Layers {
			built.AddLayer(l.Name, len(l.Activations))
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
	for _, l := range n.layers {
		l.changes = nil
	}
	for i, t := range s.Tracts {
		n.tracts[i].load(t)
	}
	for i, saved := range s.Layers {
		l := n.layers[i]
		checkSaved("a list of biases", saved.Biases, saved.BiasChanges, l.Len())
		if !l.IsInput() {
			copy(l.biases(), saved.Biases)
		}
		if !l.IsInput() && len(saved.BiasChanges) > 0 {
			copy(l.lastChanges().Row(l.senders), saved.BiasChanges)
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

func (t *Tract) load(saved TractState) {
	checkSaved("a tract", saved.Weights, saved.Changes, t.size())
	fill := func(f *vec.Affine, flat []float64) {
		for from, row := range t.rows(f) {
			copy(row, flat[from*t.to.Len():])
		}
	}
	if fill(t.to.weights, saved.Weights); len(saved.Changes) > 0 {
		fill(t.to.lastChanges(), saved.Changes)
	}
}

func checkSaved(name string, weights, changes []float64, count int) {
	if len(weights) != count || len(changes) != 0 && len(changes) != count {
		mistake.Panicf("%s has %d weights and %d changes where %d belong", name, len(weights), len(changes), count)
	}
	mistake.Check(mistake.NotFinite(name, weights))
	mistake.Check(mistake.NotFinite(name, changes))
}
