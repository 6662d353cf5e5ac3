package workspace

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
)

// diagram lays out a tile for each layer, with an arrow for each tract. Layers
// stand side by side, unless all are flat rows: those are stacked from the
// bottom up, as feed-forward nets are drawn.
func (w *Workspace) diagram(tiles []figure.Tile, tracts []tractRecord) figure.Diagram {
	d := figure.Diagram{Summary: w.summary(tiles, tracts)}
	line := lineUp(tiles)
	for i, tile := range tiles {
		s := line.slots[i]
		at := line.place(s.start, -s.reach)
		if line.upright {
			at = line.place(s.end, s.reach)
			d.Labels = append(d.Labels, figure.Label{Text: tile.Caption, At: line.place(s.middle(), s.reach+line.gap/6), Align: 1})
			tile.Caption = ""
		}
		d.Tiles = append(d.Tiles, figure.PlacedTile{Tile: tile, At: at})
	}
	for _, t := range tracts {
		mutual := slices.ContainsFunc(tracts, func(back tractRecord) bool { return back.To == t.From && back.From == t.To })
		d.Arrows = append(d.Arrows, figure.Arrow{Points: line.route(t.To, t.From, mutual)})
	}
	return d
}

// A line is the axis on which the layers lie. Places are given along it and
// across it; detours run on the negative side, and names on the other.
type line struct {
	upright bool
	slots   []slot
	gap     float64
	outer   float64 // how far out the last detour ran
}

// A slot is a layer's stretch of the line, and how far it reaches to each side.
type slot struct{ start, end, reach float64 }

func (s slot) middle() float64 { return (s.start + s.end) / 2 }

func lineUp(tiles []figure.Tile) *line {
	l := &line{upright: len(tiles) > 1 && !slices.ContainsFunc(tiles, func(t figure.Tile) bool { return t.Rows > 1 && 2*t.Rows >= t.Cols })}
	longest := 0
	for _, t := range tiles {
		longest = max(longest, t.Rows, t.Cols)
	}
	l.gap = max(1.5, float64(longest)/3)
	if l.upright {
		l.gap = max(1.2, float64(longest)/8)
	}
	start := 0.0
	for _, t := range tiles {
		along, across := float64(t.Cols), float64(t.Rows)
		if l.upright {
			along, across = across, along
		}
		l.slots = append(l.slots, slot{start, start + along, across / 2})
		start += along + l.gap
		l.outer = max(l.outer, across/2+l.gap/2)
	}
	return l
}

func (l *line) place(along, across float64) figure.Point {
	if l.upright {
		return figure.Point{X: -across, Y: -along}
	}
	return figure.Point{X: along, Y: across}
}

// route goes straight between neighbours, and otherwise round the outside.
func (l *line) route(to, from int, mutual bool) []figure.Point {
	a, b, clearance := l.slots[from], l.slots[to], l.gap/12
	detour := func(leave, arrive, out float64) []figure.Point {
		return []figure.Point{l.place(leave, -a.reach-clearance), l.place(leave, -out), l.place(arrive, -out), l.place(arrive, -b.reach-clearance)}
	}
	aside := 0.0
	if mutual {
		aside = min(a.reach, b.reach) / 2
	}
	switch to - from {
	case 0:
		half := min(l.gap/2, (a.end-a.start)*0.3)
		return detour(a.middle()-half, a.middle()+half, a.reach+l.gap/2)
	case 1:
		return []figure.Point{l.place(a.end+clearance, -aside), l.place(b.start-clearance, -aside)}
	case -1:
		return []figure.Point{l.place(a.start-clearance, aside), l.place(b.end+clearance, aside)}
	}
	l.outer += l.gap / 4
	return detour(a.start+(a.end-a.start)*0.1, b.end-(b.end-b.start)*0.1, l.outer)
}
