package tracelink

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/unit"
)

func (l *Layer) tileOf(units []int32) figure.Tile {
	return l.shaped(func(i int) bool { return slices.Contains(units, int32(i)) }).Tile()
}

func (l *Layer) tile() figure.Tile {
	tile := l.shaped(func(i int) bool { return l.on[i] && l.flags[i].Live() }).Tile()
	tile.Marks = make([]figure.Mark, l.Len())
	for i, flags := range l.flags {
		if !flags.Live() {
			tile.Marks[i] = figure.Deactivated
		} else if flags&unit.Clamped != 0 {
			tile.Marks[i] = figure.Clamped
		}
	}
	return tile
}

// Figure draws the units.
func (l *Layer) Figure() figure.Figure {
	return figure.New(figure.Grid{Tiles: [][]figure.Tile{{l.tile()}}}).Title(l.name)
}

// Figure draws the weights.
func (t *Tract) Figure() figure.Figure {
	return figure.HeatMapOf(t).ColorLabel("weight").XLabel("from unit of " + t.from.name).YLabel("to unit of " + t.to.name)
}

// Figure draws the two layers as they are now, with the rate at which each tract acquires.
func (b *Brain) Figure() figure.Figure {
	const gap, linkTop = 8, (TraceRows - LinkRows) / 2
	const traceEnd, linkStart, middle = TraceColumns, TraceColumns + gap, TraceRows / 2
	d := figure.Diagram{Summary: fmt.Sprintf("trace:\n%v\nlink:\n%v", b.Trace.Pattern(), b.Link.Pattern())}
	trace, link := b.Trace.tile(), b.Link.tile()
	trace.Caption, link.Caption = "trace (neocortex)", "link (hippocampus)"
	d.Tiles = []figure.PlacedTile{{Tile: trace}, {Tile: link, At: figure.Point{X: linkStart, Y: linkTop}}}
	arrow := func(to, from *Layer, points ...figure.Point) {
		a, z := points[len(points)/2-1], points[len(points)/2]
		d.Arrows = append(d.Arrows, figure.Arrow{Points: points})
		d.Labels = append(d.Labels, figure.Label{
			Text: "rate " + figure.Format(b.Tract(to, from).Params.Acquisition), At: figure.Point{X: (a.X + z.X) / 2, Y: a.Y - 0.8}, Align: 0.5,
		})
	}
	loop := func(l *Layer, x, y float64) {
		arrow(l, l, figure.Point{X: x - 2, Y: y - 0.3}, figure.Point{X: x - 2, Y: y - 2}, figure.Point{X: x + 2, Y: y - 2}, figure.Point{X: x + 2, Y: y - 0.3})
	}
	loop(b.Trace, TraceColumns/2, 0)
	loop(b.Link, linkStart+LinkColumns/2.0, linkTop)
	arrow(b.Link, b.Trace, figure.Point{X: traceEnd + 0.4, Y: middle - 1}, figure.Point{X: linkStart - 0.4, Y: middle - 1})
	arrow(b.Trace, b.Link, figure.Point{X: linkStart - 0.4, Y: middle + 2}, figure.Point{X: traceEnd + 0.4, Y: middle + 2})
	return figure.New(d).Size(680, 300).Caption(fmt.Sprintf("Memories so far: %d. Seed %d.", len(b.memories), b.seed))
}

// pictured lists the iterations of a recall that its figure draws.
var pictured = []int{0, testIterations}

// Figure shows the memory, the cue and the end, and under them how the memory came back.
func (r Recall) Figure() figure.Figure {
	iterations := lists.Below[int](len(r.Trace))
	states := figure.New(figure.Grid{Tiles: r.pictures, RowNames: []string{"trace", "link"}, ColumnNames: []string{"the memory", "the cue", "the end"}})
	course := figure.Lines(iterations, r.Trace, r.Link, r.Others).Legend("its other trace units", "its link units", "all other trace units").
		XLabel("iteration").YLabel("share that is on").YRange(-0.03, 1.03).Size(640, 260)
	return figure.Stack(states, course).Title(fmt.Sprintf("Recall of the memory of age %d: score %s", r.Age, figure.Format(r.Score))).
		Caption(fmt.Sprintf("Seed %d.", r.seed))
}

// Figure counts how often each memory was replayed.
func (r Replays) Figure() figure.Figure {
	names, counts := append(lists.Make(r.memories, strconv.Itoa), "none"), make([]int, r.memories+1)
	for _, age := range r.Ages {
		if age == NoMemory {
			age = r.memories
		}
		counts[age]++
	}
	return figure.Bars(names, counts).XLabel("age of the memory that was replayed").YLabel("trials")
}
