package render

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// A reel is a player as its script takes it; player.js describes the fields. Each
// view is a picture of all that stays, and the script draws the rest over it.
type reel struct {
	Title   string      `json:"title"`
	Caption string      `json:"caption"`
	Unit    string      `json:"unit"`
	Facts   []string    `json:"facts"`
	Table   bool        `json:"table"`
	AtEnd   bool        `json:"atEnd"`
	Views   []reelView  `json:"views"`
	Tiles   []reelTile  `json:"tiles"`
	Layers  []reelLayer `json:"layers"`
	Steps   []reelStep  `json:"steps"`
}

type reelView struct {
	Picture  string    `json:"picture"`
	Alt      string    `json:"alt"`
	Width    length    `json:"width"`
	Height   length    `json:"height"`
	Plan     *piece    `json:"plan"`
	Clip     *rect     `json:"clip,omitempty"` // round a field
	TimeLine *timeLine `json:"timeLine,omitempty"`
}

type timeLine struct {
	Box    rect  `json:"box"`
	Places []int `json:"places"` // of the cursor, in dots from its place at the step before
}

type reelTile struct {
	look.Mosaic
	View  int     `json:"view"`
	Box   rect    `json:"box"`
	Marks []shape `json:"marks"`
	Pick  []shape `json:"pick"` // the mark of a picked cell at the origin
}

type reelLayer struct {
	View   int     `json:"view"`
	Shapes []shape `json:"shapes"`
}

type reelStep struct {
	At     string          `json:"at,omitempty"` // if it is not the step's position
	Note   string          `json:"note,omitempty"`
	Facts  []string        `json:"facts,omitempty"`
	Cells  map[int][]int   `json:"cells,omitempty"` // by tile; see flips
	Picked map[int][]int   `json:"picked,omitempty"`
	Layers map[int][]shape `json:"layers,omitempty"`
}

// stillOf returns f with its still form in place of a player.
func stillOf(f figure.Figure) figure.Figure {
	player, ok := f.Content.(figure.Player)
	if !ok {
		return f
	}
	still := player.Still
	if still.Content == nil {
		still = look.Steady(player).Strip()
	}
	still.Heading, still.Footnote = cmp.Or(f.Heading, still.Heading), cmp.Or(f.Footnote, still.Footnote)
	still.AltText, still.Width, still.Height = cmp.Or(f.AltText, still.AltText), cmp.Or(f.Width, still.Width), cmp.Or(f.Height, still.Height)
	return still
}

// withRoomToPlay stills the players of a row that is too crowded for their controls.
func withRoomToPlay(f figure.Figure) figure.Figure {
	if row, ok := f.Content.(figure.Panels); ok && min(row.Columns, len(row.Figures)) > 2 {
		row.Figures = lists.Map(row.Figures, stillOf)
		f.Content = row
	}
	return f
}

// player writes a figure that holds a player.
func (p *page) player(f figure.Figure, player figure.Player) {
	still := stillOf(f)
	if table, ok := still.Content.(figure.Table); ok && p.live && len(table.Rows) == len(player.Steps) {
		p.printf(`<div>`)
		p.widget("player", func(*page) {}, func() any {
			r := p.reelOf(figure.Figure{}, player)
			r.Table = true
			return r
		})
		p.figure(still)
		p.printf(`</div>`)
		return
	}
	p.widget("player", func(p *page) { p.figure(still) }, func() any { return p.reelOf(f, player) })
}

func (p *page) reelOf(f figure.Figure, player figure.Player) *reel {
	player = look.Steady(player)
	r := &reel{Title: f.Heading, Caption: f.Footnote, Unit: cmp.Or(player.Unit, "step"), Facts: append([]string{}, player.Facts...),
		AtEnd: player.AtEnd, Tiles: []reelTile{}, Layers: []reelLayer{}}
	for i, s := range player.Steps {
		step := reelStep{Note: s.Note, Facts: s.Facts, Cells: map[int][]int{}, Picked: map[int][]int{}, Layers: map[int][]shape{}}
		if s.At != float64(i) {
			step.At = look.Minus(figure.Format(s.At))
		}
		r.Steps = append(r.Steps, step)
	}
	for v, view := range player.Views {
		s := survey{bare: !player.IsTimeLine(v)}
		d := s.drawingOf(view)
		picture, err := surface.PNG(d, screenZoom)
		if err != nil {
			p.fail(err)
			break
		}
		r.Views = append(r.Views, reelView{Picture: dataURL("png", picture), Alt: d.Description, Width: d.Width, Height: d.Height, Plan: s.plan()})
		switch {
		case !s.bare:
			r.Views[v].TimeLine = timeLineOf(s.charts[0], player.Steps)
		case len(s.charts) > 0:
			r.addChart(player, v, s.charts[0])
		default:
			r.addTiles(player, v, s.tiles, look.CSS(tileRule))
		}
	}
	return r
}

func timeLineOf(c chartSpot, steps []figure.Step) *timeLine {
	line, last := timeLine{Box: rectOf(c.data().Add(c.box.Min))}, 0
	for _, s := range steps {
		place := int(min(max(c.X.Place(s.At), 0), 1)*screenZoom*float64(c.width) + 0.5)
		line.Places = append(line.Places, place-last)
		last = place
	}
	return &line
}

// addTiles takes a view's tiles, which may be followed by those of a key.
func (r *reel) addTiles(player figure.Player, view int, spots []tileSpot, rule string) {
	values := look.AllValues(player, view)
	first, changes := len(r.Tiles), make([][]int, len(spots))
	for i, spot := range spots {
		all, most := spot.Tile, look.Shades
		if i < len(values) {
			all.Values = values[i]
		}
		if all.Numbers {
			most = len(all.Values)
		}
		mosaic := look.MosaicOf(all, most)
		mosaic.Levels.Values, mosaic.Rule = nil, rule
		mosaic.Cells, changes[i] = mosaic.Cells[:len(spot.Values)], mosaic.Cells[len(spot.Values):]
		cell := boxAt(point{}, spot.box.Size().X/length(spot.Cols), spot.box.Size().Y/length(spot.Rows))
		r.Tiles = append(r.Tiles, reelTile{
			Mosaic: mosaic, View: view, Box: rectOf(spot.box),
			Pick: recorded(func(p pen) { drawMark(p, figure.Picked, cell) }),
			Marks: recorded(func(p pen) {
				for n, mark := range spot.Marks {
					drawMark(p, mark, cell.Add(spot.box.Min).Add(pt(cell.Max.X*length(n%spot.Cols), cell.Max.Y*length(n/spot.Cols))))
				}
			}),
		})
	}
	now := lists.Map(r.Tiles[first:], func(t reelTile) []int { return slices.Clone(t.Cells) })
	for n, step := range player.Steps {
		flipped := make([]flips, len(spots))
		for _, c := range step.In(view).Cells {
			for i, cell := range c.Cells {
				if level := changes[c.Tile][i]; level != now[c.Tile][cell] {
					r.Steps[n].Cells[first+c.Tile] = flipped[c.Tile].add(cell, level^now[c.Tile][cell])
					now[c.Tile][cell] = level
				}
			}
			changes[c.Tile] = changes[c.Tile][len(c.Cells):]
		}
		for _, c := range step.In(view).Picked {
			r.Steps[n].Picked[first+c.Tile] = append(r.Steps[n].Picked[first+c.Tile], c.Cells...)
		}
	}
}

// flips encodes one step's changes to a tile. A change is the distance from the cell
// that changed before it. In front of that come a 0 and the old level XOR the new one,
// unless that XOR is the same as for the change before.
type flips struct {
	list       []int
	cell, bits int // of the last change
}

func (f *flips) add(cell, bits int) []int {
	if bits != f.bits || cell == f.cell {
		f.list = append(f.list, 0, bits)
	}
	f.list = append(f.list, cell-f.cell)
	f.cell = cell
	f.bits = bits
	return f.list
}

func (r *reel) addChart(player figure.Player, view int, c chartSpot) {
	data := c.data().Add(c.box.Min)
	st := stage{Chart: c.Chart, width: c.width, height: c.height}
	if f := c.Field; f != nil {
		// The corners stay as they are, so a field that runs backwards has a negative size.
		corners := box{Min: st.place(f.Left, f.Top), Max: st.place(f.Right, f.Bottom)}
		rule := ""
		if len(c.Series) == 0 {
			rule = look.CSS(look.Paper)
		}
		r.addTiles(player, view, []tileSpot{{f.Tile, corners.Add(data.Min)}}, rule)
		r.Views[view].Clip = new(rectOf(data))
	}
	shapesOf := func(s look.Series) []shape {
		const mostPoints = 10_000
		runs, _ := st.Sample(s, int(screenZoom*st.width), int(screenZoom*st.height), mostPoints)
		return recorded(func(p pen) {
			st.pen = p.moved(data.Min.X, data.Min.Y)
			st.fills(s, runs)
			st.strokes(s, runs)
		})
	}
	first := len(r.Layers)
	for _, s := range c.Series {
		r.Layers = append(r.Layers, reelLayer{view, shapesOf(s)})
	}
	moves := lists.Filter(lists.Below[int](len(player.Steps)), func(n int) bool { return len(player.Steps[n].In(view).Points) > 0 })
	for n, views := range player.Frames(moves) {
		now := look.Resolve(views[view].Content.(figure.Chart)) // bins may change their width
		for _, points := range player.Steps[n].In(view).Points {
			r.Steps[n].Layers[first+points.Series] = shapesOf(now.Series[points.Series])
		}
	}
}
