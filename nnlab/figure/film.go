package figure

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Film makes a player of frames that differ only in their values: patterns, heat
// maps, charts, or a [Row] of these. Titles and captions that change from frame to
// frame become each step's note.
func Film[F Showable](frames ...F) Player {
	switch {
	case len(frames) == 0:
		mistake.Panicf("there are no frames to play")
	case len(frames) > MaxSteps+1:
		mistake.Panicf("%d frames are too many to play: play at most %d at a time", len(frames), MaxSteps)
	}
	p := Player{Steps: make([]Step, len(frames))}
	words := make([][]string, len(frames))
	var before []Figure
	for i, frame := range frames {
		views := viewsOf(frame.Figure())
		if i == 0 {
			p.Views, before = views, views
		}
		if !slices.EqualFunc(views, before, sameShape) {
			mistake.Panicf("frame %d differs in size or kind from frame 0: the frames of a film must be alike", i)
		}
		p.Steps[i].At = float64(i)
		for v, view := range views {
			p.Steps[i].record(v, before[v], view)
			withWords(view, func(word *string) { words[i] = append(words[i], *word) })
		}
		before = views
	}
	column := 0
	for v, view := range p.Views {
		p.Views[v] = withWords(view, func(word *string) {
			if slices.ContainsFunc(words, func(own []string) bool { return own[column] != *word }) {
				for i := range p.Steps {
					p.Steps[i].Note = join(", ", p.Steps[i].Note, words[i][column])
				}
				*word = ""
			}
			column++
		}).WithTiles(func(_ int, t *Tile) {
			t.Marks = slices.Clone(t.Marks)
			for i := range t.Marks {
				t.Marks[i] &^= Picked
			}
		})
	}
	return p
}

// Figure makes a player [Showable].
func (p Player) Figure() Figure { return New(p) }

func viewsOf(frame Figure) []Figure {
	mistake.Check(frame.Check())
	if row, ok := frame.Content.(Panels); ok {
		views := slices.Clone(row.Figures)
		views[0].Heading = join(": ", frame.Heading, views[0].Heading)
		return views
	}
	return []Figure{frame}
}

func withWords(f Figure, change func(*string)) Figure {
	change(&f.Heading)
	change(&f.Footnote)
	return f.WithTiles(func(_ int, t *Tile) { change(&t.Caption) })
}

func seriesOf(f Figure) []Series {
	chart, _ := f.Content.(Chart)
	return chart.Series
}

func sameShape(a, b Figure) bool {
	return len(seriesOf(a)) == len(seriesOf(b)) &&
		slices.EqualFunc(a.Tiles(), b.Tiles(), func(a, b Tile) bool { return a.Rows == b.Rows && a.Cols == b.Cols })
}

// record adds the changes from one form of a view to the next.
func (s *Step) record(view int, before, after Figure) {
	old := before.Tiles()
	for tile, t := range after.Tiles() {
		changed, picked := Cells{View: view, Tile: tile}, Cells{View: view, Tile: tile}
		for i, v := range t.Values {
			if math.Float64bits(v) != math.Float64bits(old[tile].Values[i]) {
				changed.Cells = append(changed.Cells, i)
				changed.Values = append(changed.Values, v)
			}
			if len(t.Marks) > 0 && t.Marks[i]&Picked != 0 {
				picked.Cells = append(picked.Cells, i)
			}
		}
		if changed.Cells != nil {
			s.Cells = append(s.Cells, changed)
		}
		if picked.Cells != nil {
			s.Picked = append(s.Picked, picked)
		}
	}
	for i, now := range seriesOf(after) {
		if was := seriesOf(before)[i]; !slices.Equal(now.X, was.X) || !slices.Equal(now.Y, was.Y) {
			s.Points = append(s.Points, Points{View: view, Series: i, X: now.X, Y: now.Y})
		}
	}
}
