package workbench

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Focus is what the student is looking at. It changes the view and nothing else.
type Focus struct {
	Tab       string // Draw, Select, Weights, Build or Parameters
	Variable  string // that the layers show
	Selection Area   // under Weights, its first node is the receiver
	Sender    Place
	Pointer   *Place
}

// Place is a node.
type Place struct{ Layer, Node int }

// View is all that the page shows.
type View struct {
	Paradigm          string
	Seed              int
	Paradigms         []string
	Variables         []string
	Commands          []Command
	Play              string
	LearningTracts    bool
	CanUndo, CanRedo  bool
	Advice, Readout   string
	Stage             Stage
	Groups            []Group
	Memory            *Memory
	Training          *Training
	Suggestion        Suggestion
	Shelf             []ShelfItem
	Code, ShelfAsCode string
}

// Memory is what only a Hopfield net has.
type Memory struct {
	Energy   string
	Energies []float64
	Stable   bool
	State    string
	Tested   string
}

// ShelfItem is a drawing, and how it did in the last test.
type ShelfItem struct {
	Name        string
	Drawing     string
	Cue, Result string
	Verdict     string
	CameBack    bool
}

// View describes the workbench as it is now.
func (s *Session) View(f Focus) View {
	b := s.bench
	f = b.bounded(f)
	v := View{
		Paradigm: b.Paradigm(), Seed: b.Seed(), Paradigms: workspace.Paradigms(), Commands: b.commands(), Play: b.playback().play,
		LearningTracts: b.ws().has(learningTract), CanUndo: len(s.done) > 0, CanRedo: len(s.undone) > 0,
		Readout: b.readout(f), Stage: b.stage(f), Groups: b.groups(f), Memory: b.memory(), Training: b.training(), Suggestion: b.suggestion(),
		Shelf: b.shelfItems(), Code: b.code(), ShelfAsCode: b.shelfCode(),
	}
	v.Advice = b.advice(v.Memory, v.Training)
	for _, spec := range workspace.Inspect(b.Workspace).Variables {
		v.Variables = append(v.Variables, spec.Name)
	}
	return v
}

// bounded moves the focus off what Undo has taken away.
func (b *bench) bounded(f Focus) Focus {
	layers := b.Layers()
	exists := func(p Place) bool { return p.Layer < len(layers) && p.Node < layers[p.Layer].Len() }
	if s := f.Selection; s.Layer >= len(layers) || s.X+s.Width > layers[s.Layer].Width() || s.Y+s.Height > layers[s.Layer].Height() {
		f.Selection = Area{}
	}
	if !exists(f.Sender) {
		f.Sender = Place{}
	}
	if f.Pointer != nil && !exists(*f.Pointer) {
		f.Pointer = nil
	}
	return f
}

func (b *bench) memory() *Memory {
	h := b.hopfield()
	if h == nil {
		return nil
	}
	m := &Memory{Energy: figure.Format(b.energies[len(b.energies)-1]), Energies: b.energies, Stable: b.stable, Tested: b.testSummary()}
	if len(h.Learned()) > 0 {
		m.State = b.identity(h)
	}
	return m
}

func (b *bench) shelfItems() []ShelfItem {
	var items []ShelfItem
	for _, d := range b.shelf() {
		item := ShelfItem{Name: d.Name(), Drawing: d.text}
		for i, tested := range b.test.Patterns {
			if result := b.test.Results(i)[0]; tested.Equal(d.Pattern) && tested.Rows() == d.Rows() {
				item.Cue, item.Result = result.Cue.String(), result.Final.String()
				item.CameBack = result.CameBackTo(tested)
				item.Verdict = verdict(item.CameBack, pattern.Hamming(tested, result.Final))
			}
		}
		items = append(items, item)
	}
	return items
}
