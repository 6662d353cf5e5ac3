package render

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// sketch is a diagram at one size of cell.
type sketch struct {
	figure.Diagram
	cell length
}

// diagramBlock shrinks the cells until the diagram fits. Its words keep their size.
func diagramBlock(d figure.Diagram, r room) block {
	tiles := lists.Map(d.Tiles, func(t figure.PlacedTile) figure.Tile { return t.Tile })
	bar := func(length) block { return block{} }
	if i := slices.IndexFunc(tiles, func(t figure.Tile) bool { return t.ResolvedScale().Colors == figure.Diverging }); i >= 0 && d.BarLabel != "" {
		bar = func(height length) block {
			return colorBar(tiles[i], d.BarLabel, min(max(height-16, 70), 180)).indented(8, 0)
		}
	}
	key := markKey(tiles, r.width)
	s, limit := sketch{d, 26}, pt(r.width-bar(180).width-barGap, 640)
	for _, t := range tiles {
		if t.Numbers && labelType.widest(look.CellTexts(t)...) > s.cell-6 {
			s.cell = 34
		}
	}
	if r.height > 0 {
		s.cell, limit.Y = 100, r.height-key.height-10
	} else if r.fill {
		s.cell, limit.Y = 100, figure.MaxSize
	}
	for range 30 {
		size := s.bounds().Size()
		excess := max(size.X/max(limit.X, 60), size.Y/max(limit.Y, 40))
		if smaller := (sketch{d, crisp(s.cell / max(excess, 1.01))}); excess > 1 && norm(size.Sub(smaller.bounds().Size())) > 0.5 {
			s = smaller
		} else {
			break
		}
	}
	fitted := s.cell
	for _, t := range tiles {
		s.cell = max(s.cell, legibleCell(t, fitted))
	}
	bounds := s.bounds()
	picture := block{width: bounds.Size().X + 1, height: bounds.Size().Y + 1, draw: func(p pen) {
		s.draw(p.moved(ceil(-bounds.Min.X), ceil(-bounds.Min.Y)))
	}}
	return column(10, 0, row(barGap, 0.5, picture, bar(picture.height)), key)
}

func (s sketch) place(p figure.Point) point { return pt(length(p.X), length(p.Y)).Scale(s.cell) }

// lettering is a little smaller beside small cells, so that a label fits each row.
func (s sketch) lettering() lettering { return sans(min(max(0.85*s.cell, smallestType), 12), look.Ink) }

// caption returns a tile's caption and the place of its top left corner.
func (s sketch) caption(t figure.PlacedTile) (block, point) {
	width := s.cell * length(t.Cols)
	caption := noteType.aligned(0.5, 0).block(t.Caption, max(width, 140))
	return caption, s.place(t.At).Add(pt((width-caption.width)/2, s.cell*length(t.Rows)+4))
}

func (s sketch) bounds() box {
	bounds := boxAround(s.place(s.Tiles[0].At), 0, 0)
	for _, t := range s.Tiles {
		picture := tileBlock(t.Tile, s.cell)
		bounds = union(bounds, boxAt(s.place(t.At).Sub(pt(1, 1)), picture.width, picture.height))
		if caption, at := s.caption(t); t.Caption != "" {
			bounds = union(bounds, boxAt(at, caption.width, caption.height))
		}
	}
	for _, l := range s.Labels {
		width, height := s.lettering().Width(l.Text), s.lettering().height(l.Text)
		bounds = union(bounds, boxAt(s.place(l.At).Sub(pt(width*length(l.Align), height/2)), width, height))
	}
	for _, a := range s.Arrows {
		for _, p := range a.Points {
			bounds = union(bounds, boxAround(s.place(p), 12, 12))
		}
	}
	return bounds
}

func (s sketch) draw(p pen) {
	for _, t := range s.Tiles {
		corner := s.place(t.At)
		tileBlock(t.Tile, s.cell).draw(p.moved(corner.X-1, corner.Y-1))
		caption, at := s.caption(t)
		caption.draw(p.moved(at.X, at.Y))
	}
	style := stroke(look.Muted, 1.5)
	for _, a := range s.Arrows {
		route := s.rounded(a.Points)
		if !a.Blunt {
			p.arrow(style, route)
			continue
		}
		tip := route[len(route)-1]
		side := across(toward(point{}, route[len(route)-2].Sub(tip), 6))
		p.line(style, route...)
		p.line(stroke(look.Muted, 2.5), tip.Add(side), tip.Sub(side))
	}
	for _, l := range s.Labels {
		p.write(s.lettering().aligned(l.Align, 0.5), s.place(l.At), l.Text)
	}
}

// rounded returns the route through points, with a bend in place of each corner.
func (s sketch) rounded(points []figure.Point) []point {
	route := []point{s.place(points[0])}
	for i := 1; i < len(points)-1; i++ {
		before, corner, after := s.place(points[i-1]), s.place(points[i]), s.place(points[i+1])
		radius := min(10, norm(before.Sub(corner))/2, norm(after.Sub(corner))/3)
		route = append(route, curve(toward(corner, before, radius), corner, toward(corner, after, radius), 6)...)
	}
	return append(route, s.place(points[len(points)-1]))
}
