package workbench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// A drawing is a pattern on the shelf. A discarded one stays, since the code may use it.
type drawing struct {
	pattern.Pattern
	variable  string
	discarded bool

	text, rowsCode string // made once, since every view needs them
}

func (d drawing) code() string {
	return "pattern.Draw(" + d.rowsCode + ").Named(" + strconv.Quote(d.Name()) + ")"
}

func (d drawing) fits(l workspace.Layer) bool {
	return d.Columns() == l.Width() && d.Rows() == l.Height()
}

func (b *bench) shelf() []drawing {
	return slices.DeleteFunc(slices.Clone(b.drawings), func(d drawing) bool { return d.discarded })
}

func (b *bench) drawingAt(index int) drawing {
	shelf := b.shelf()
	mistake.UnlessIndex("drawing", index, len(shelf))
	return shelf[index]
}

// shelve puts a pattern on the shelf, unless it is there.
func (b *bench) shelve(p pattern.Pattern) {
	shelf := b.shelf()
	if slices.ContainsFunc(shelf, func(d drawing) bool { return d.Equal(p) && d.Rows() == p.Rows() }) {
		return
	}
	if len(shelf) == handover.MaxDrawings {
		mistake.Panicf("the shelf is full, with %d drawings: take one off first", len(shelf))
	}
	for n := 0; p.Name() == ""; n++ {
		name := string(rune('A'+n%26)) + strings.TrimPrefix(fmt.Sprint(n/26), "0")
		if !slices.ContainsFunc(b.drawings, func(d drawing) bool { return d.Name() == name }) {
			p = p.Named(name)
		}
	}
	b.drawings = append(b.drawings, drawing{Pattern: p, variable: b.newVariable("drawing "+p.Name(), "drawing"), text: p.String(), rowsCode: rowsCode(p)})
}

func (b *bench) shelveLayer(a Action) { b.shelve(b.layerAt(a.Layer).Pattern()) }

// keep shelves a variable of a layer: the nodes in which it is nearer to on than to off.
func (b *bench) keep(a Action) {
	l, spec := b.layerAt(a.Layer), b.drawable(a.Name)
	if spec.Name == string(workspace.Activation) {
		b.shelveLayer(a)
		return
	}
	values := l.Values(workspace.Variable(spec.Name))
	b.shelve(pattern.From(l.Height(), l.Width(), func(node int) bool { return values[node] > (spec.Off+spec.On)/2 }))
}

// put loads a drawing into a variable.
func (b *bench) put(a Action) {
	spec := b.drawable(a.Name)
	if spec.Name == string(workspace.Activation) {
		b.load(a)
		return
	}
	d := b.drawingAt(a.Index)
	values := lists.Map(d.Bits(), func(bit float64) any { return spec.Off + bit*(spec.On-spec.Off) })
	b.setValues(Area{Layer: b.layerFor(d, a.Layer)}, spec, values...)
}

// shelveLearned keeps what has just been learned: any state of a Hopfield net,
// and elsewhere what was drawn by hand.
func (b *bench) shelveLearned() {
	for i, l := range b.Layers() {
		if p := l.Pattern(); (b.hopfield() != nil || p.Equal(b.byHand[i])) && len(b.shelf()) < handover.MaxDrawings {
			b.shelve(p)
		}
	}
}

func (b *bench) discard(a Action) {
	gone := b.drawingAt(a.Index).variable
	b.drawings[slices.IndexFunc(b.drawings, func(d drawing) bool { return d.variable == gone })].discarded = true
}

// layerFor returns the chosen layer, or else the first that has the drawing's size.
func (b *bench) layerFor(d drawing, layer int) int {
	if !d.fits(b.layerAt(layer)) {
		layer = slices.IndexFunc(b.Layers(), d.fits)
	}
	if layer < 0 {
		mistake.Panicf("drawing %q is %d wide and %d high, and no layer has that size", d.Name(), d.Columns(), d.Rows())
	}
	return layer
}

func (b *bench) load(a Action) {
	d := b.drawingAt(a.Index)
	layer := b.layerFor(d, a.Layer)
	if !b.standsAlone {
		b.draw(layer, d.Pattern)
		return
	}
	l := b.layer(layer)
	b.set(l.code+string(workspace.Activation), l.call(workspace.Nodes.SetPattern, variable(d.variable, d.Pattern)))
}

// testShelf cues a Hopfield net with each drawing, less a share of its active nodes.
func (b *bench) testShelf(a Action) {
	if b.hopfield() == nil || len(b.Layers()) > 1 {
		mistake.Panicf("testing the shelf needs a Hopfield workspace of one layer: here, load each drawing and step")
	}
	cues := slices.DeleteFunc(b.shelf(), func(d drawing) bool { return !d.fits(b.layerAt(0)) })
	if len(cues) == 0 {
		mistake.Panicf("the shelf has no drawing of the layer's size to test: draw one, and press Learn")
	}
	share, seed := a.share("the part to leave out"), b.Seed()+b.tests
	test := b.ws().call((*workspace.Hopfield).Test, patternList(cues, b.standsAlone),
		expression{code: fmt.Sprintf("hopfield.LeaveOut(%v)", share), value: hopfield.LeaveOut(share)},
		expression{code: fmt.Sprintf("hopfield.Seed(%d)", seed), value: hopfield.Seed(seed)})
	b.test = test.value.(hopfield.Test)
	b.tests++
	b.write(statement{code: "nnlab.Show(" + test.code + ")", uses: test.uses})
}

func patternList(drawings []drawing, byVariable bool) expression {
	var patterns []pattern.Pattern
	var codes, uses []string
	for _, d := range drawings {
		patterns = append(patterns, d.Pattern)
		if byVariable {
			codes = append(codes, d.variable)
			uses = append(uses, d.variable)
		} else {
			codes = append(codes, "\n"+d.code())
		}
	}
	return expression{code: "[]pattern.Pattern{" + list(codes) + "}", value: patterns, uses: uses}
}

// shelfCode is the shelf as a declaration, which lasts from cell to cell.
func (b *bench) shelfCode() string {
	return "var drawings = " + patternList(b.shelf(), false).code + "\n" + b.casesCode()
}
