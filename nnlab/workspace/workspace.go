package workspace

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lesion"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Workspace is what the workspaces of all paradigms have in common.
type Workspace struct {
	name     string
	paradigm paradigm
	seed     int
	stream   random.Stream
	layers   []layerRecord
	tracts   []tractRecord
	lastSet  pattern.Pattern // gives its name to what is learned from it
}

type layerRecord struct {
	Name   string       `json:"Name"`
	Width  int          `json:"Width"`
	Height int          `json:"Height"`
	Flags  []unit.Flags `json:"Flags"`
}

type tractRecord struct {
	To     int            `json:"To"`
	From   int            `json:"From"`
	Lesion *lesion.Lesion `json:"Lesion,omitempty"` // since it last learned
}

// The limits of a workspace. A paradigm's model may have lower ones.
const (
	maxLayers = 32
	maxNodes  = 1 << 16 // in one layer
)

func newWorkspace(name string, p paradigm, seed []int) *Workspace {
	w := &Workspace{name: name, paradigm: p, seed: random.Optional(seed)}
	w.stream = random.New(w.seed)
	return w
}

// nextSeed is for one call of a model that takes a seed.
func (w *Workspace) nextSeed() int { return int(w.stream.Uint64() >> 33) }

// Paradigm is the name of the workspace's paradigm.
func (w *Workspace) Paradigm() string { return w.name }

// Seed is the seed that the workspace was given or drew.
func (w *Workspace) Seed() int { return w.seed }

// InsertLayer adds a layer of a width and a height, or of 10 × 10 if given neither.
func (w *Workspace) InsertLayer(name string, widthAndHeight ...int) Layer {
	width, height := 10, 10
	if len(widthAndHeight) == 2 {
		width, height = widthAndHeight[0], widthAndHeight[1]
	} else if len(widthAndHeight) > 0 {
		mistake.Panicf("give a layer both a width and a height, as in InsertLayer(%q, 5, 1)", name)
	}
	switch {
	case strings.TrimSpace(name) == "":
		mistake.Panicf("a layer needs a name")
	case w.layerIndex(name) >= 0:
		mistake.Panicf("the workspace has a layer %q already: choose another name, or make the workspace again", name)
	case width < 1 || height < 1 || width > maxNodes/height:
		mistake.Panicf("layer %q cannot be %d × %d: it needs from 1 to %d nodes", name, width, height, maxNodes)
	case len(w.layers) == maxLayers:
		mistake.Panicf("a workspace holds at most %d layers", maxLayers)
	}
	w.paradigm.addLayer(name, width, height)
	w.layers = append(w.layers, layerRecord{name, width, height, make([]unit.Flags, width*height)})
	layer := w.layerAt(len(w.layers) - 1)
	layer.Reset()
	return layer
}

// InsertTract connects every node of one layer to every node of another, or of
// itself. The receiving layer comes first.
func (w *Workspace) InsertTract(to, from Layer) Tract {
	if w.tractIndex(to, from) >= 0 {
		mistake.Panicf("there is a tract to %q from %q already", to.Name(), from.Name())
	}
	w.paradigm.addTract(to.layer, from.layer)
	w.tracts = append(w.tracts, tractRecord{To: to.layer, From: from.layer})
	return Tract{w, len(w.tracts) - 1}
}

// Layer looks a layer up by its name.
func (w *Workspace) Layer(name string) Layer {
	i := w.layerIndex(name)
	if i < 0 {
		names := lists.Map(w.layers, func(l layerRecord) string { return l.Name })
		mistake.Panicf("there is no layer %q: the workspace has %q", name, names)
	}
	return w.layerAt(i)
}

// Tract looks a tract up by its two layers, receiver first.
func (w *Workspace) Tract(to, from Layer) Tract {
	i := w.tractIndex(to, from)
	if i < 0 {
		mistake.Panicf("there is no tract to %q from %q (the receiver comes first)", to.Name(), from.Name())
	}
	return Tract{w, i}
}

// Layers lists the layers in the order of their insertion.
func (w *Workspace) Layers() []Layer { return lists.Make(len(w.layers), w.layerAt) }

// Tracts lists the tracts in the order of their insertion.
func (w *Workspace) Tracts() []Tract {
	return lists.Make(len(w.tracts), func(i int) Tract { return Tract{w, i} })
}

func (w *Workspace) layerAt(i int) Layer {
	return Layer{Nodes{w: w, layer: i, width: w.layers[i].Width, height: w.layers[i].Height}}
}

func (w *Workspace) layerIndex(name string) int {
	return slices.IndexFunc(w.layers, func(l layerRecord) bool { return strings.EqualFold(l.Name, name) })
}

func (w *Workspace) tractIndex(to, from Layer) int {
	w.checkOwner(to.w, "layer")
	w.checkOwner(from.w, "layer")
	return slices.IndexFunc(w.tracts, func(t tractRecord) bool { return t.To == to.layer && t.From == from.layer })
}

// checkOwner stops if a handle belongs to another workspace.
func (w *Workspace) checkOwner(owner *Workspace, kind string) {
	if owner != w {
		mistake.Panicf("that %s is not in this workspace: if you have made the workspace again, run the cell that makes the %[1]s again too", kind)
	}
}

// Reset resets every layer.
func (w *Workspace) Reset() {
	for _, l := range w.Layers() {
		l.Reset()
	}
}

// Learn changes the weights of every tract once, from the present activations. In
// CALM that takes a whole presentation.
func (w *Workspace) Learn() {
	w.ready()
	if len(w.tracts) == 0 {
		mistake.Panicf("the workspace has no tract, so there are no weights to learn: insert one with InsertTract")
	}
	w.paradigm.learn()
	w.forgetLesions()
}

// forgetLesions follows any command that learns, so that the next lesion starts a new count.
func (w *Workspace) forgetLesions() {
	for i := range w.tracts {
		w.tracts[i].Lesion = nil
	}
}

// ActStep updates the activations once. In Hopfield that is one node, picked at random.
func (w *Workspace) ActStep() {
	w.ready()
	w.paradigm.act(1)
}

// ActCycle makes as many steps as the parameter CycleSteps says.
func (w *Workspace) ActCycle() {
	w.ready()
	w.paradigm.act(w.cycleSteps())
}

func (w *Workspace) cycleSteps() int {
	return int(reflect.ValueOf(w.paradigm.params()).Elem().FieldByName("CycleSteps").Int())
}

// ready stops unless a command can be given. Parameters are plain fields, so
// this is the first chance to check them.
func (w *Workspace) ready() {
	if len(w.layers) == 0 {
		mistake.Panicf("the workspace is empty: insert a layer first")
	}
	mistake.Check(params.Check(w.paradigm.params()))
}

// Copy returns a workspace that is the same now and goes its own way, as in
// twin := workspace.Copy(ws). Look its layers up by name.
func Copy[W interface{ core() *Workspace }](w W) W {
	var image bytes.Buffer
	var copied W
	mistake.Check(snapshot.Write(&image, &w))
	mistake.Check(snapshot.ReadInto(&image, &copied))
	return copied
}

func (w *Workspace) core() *Workspace { return w }
