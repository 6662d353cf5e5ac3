package figure_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func cellsOf(caption string, values ...float64) figure.Figure {
	tile := figure.Tile{Rows: 1, Cols: len(values), Values: values, Caption: caption, Scale: figure.Scale{Colors: figure.Activity}}
	return figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile}}})
}

func TestAFilmGivesItsFramesBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), 4, 4), 1, 12).Draw(t, "rows")
		var frames []figure.Figure
		for _, row := range rows {
			frames = append(frames, figure.Row(cellsOf("", row...), figure.Lines([]int{0, 1, 2, 3}, row)))
		}
		p := figure.Film(frames...)
		moments := p.Moments(rapid.IntRange(2, 12).Draw(t, "most"))
		if moments[0] != 0 || moments[len(moments)-1] != len(rows)-1 {
			t.Fatalf("the moments %v lack an end", moments)
		}
		for step, views := range p.Frames(moments) {
			cells, line := views[0].Tiles()[0].Values, views[1].Content.(figure.Chart).Series[0].Y
			if !slices.Equal(cells, rows[step]) || !slices.Equal(line, rows[step]) {
				t.Fatalf("step %d has %v and %v, want %v", step, cells, line, rows[step])
			}
		}
	})
}

func TestAFilmHoldsOnlyChanges(t *testing.T) {
	f := figure.Film(cellsOf("a", 0, 0, 1), cellsOf("b", 0, 1, 1), cellsOf("c", 0, 1, 1)).Figure()
	p := testkit.Kept(t, f).Content.(figure.Player)
	testkit.Equal(t, "the changes of step 1", p.Steps[1].Cells, []figure.Cells{{Cells: []int{1}, Values: []float64{1}}})
	testkit.Equal(t, "the changes of step 2", len(p.Steps[2].Cells), 0)
	testkit.Equal(t, "the plain text", f.String(), "..#        .##        .##\nstep 0: a  step 1: b  step 2: c")
}

func TestWhatCannotBePlayedSaysWhy(t *testing.T) {
	player := func(step figure.Step) func() {
		return func() {
			figure.New(figure.Player{Views: []figure.Figure{cellsOf("", 0)}, Steps: []figure.Step{step}})
		}
	}
	for want, play := range map[string]func(){
		"no frames":               func() { figure.Film[figure.Figure]() },
		"frame 1 differs in size": func() { figure.Film(cellsOf("", 0), cellsOf("", 0, 1)) },
		"only patterns":           func() { figure.Film(figure.Say("a")).Figure() },
		"too many to play":        func() { figure.Film(make([]figure.Figure, 2*figure.MaxSteps)...) },
		"fewer or smaller frames": player(figure.Step{Cells: []figure.Cells{{Cells: make([]int, figure.MaxChanges+1)}}}),
		"does not have":           player(figure.Step{Picked: []figure.Cells{{Cells: []int{1}}}}),
		"no colour can show":      player(figure.Step{Cells: []figure.Cells{{Cells: []int{0}, Values: []float64{math.Inf(1)}}}}),
		"no such series":          player(figure.Step{Points: []figure.Points{{}}}),
		"has names for 0":         player(figure.Step{Facts: []string{"a"}}),
	} {
		testkit.Stops(t, want, play)
	}
}
