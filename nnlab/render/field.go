package render

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// field draws the cells of the field that are within the axes, turned the way that these run.
func (st stage) field() {
	f := st.Field
	first, last := st.place(f.Left, f.Top), st.place(f.Right, f.Bottom)
	columns, left, right := visibleCells(first.X, last.X, f.Cols, st.width)
	rows, top, bottom := visibleCells(first.Y, last.Y, f.Rows, st.height)
	if len(rows) == 0 || len(columns) == 0 {
		return
	}
	t := f.Tile
	if first.X > last.X || first.Y > last.Y || len(rows)*len(columns) < len(t.Values) {
		t = figure.Tile{Rows: len(rows), Cols: len(columns), Scale: look.Scale(f.Tile), Numbers: f.Numbers}
		for _, i := range rows {
			for _, j := range columns {
				t.Values = append(t.Values, f.Values[i*f.Cols+j])
				if len(f.Marks) > 0 {
					t.Marks = append(t.Marks, f.Marks[i*f.Cols+j])
				}
			}
		}
	}
	whole, shown := box{Min: pt(left, top), Max: pt(right, bottom)}, st.between(pt(left, top), pt(right, bottom))
	if norm(whole.Size().Sub(shown.Size())) > 0.5 {
		t = resample(t, whole, shown)
	}
	drawCells(st.pen, t, shown, len(st.Series) == 0, look.Paper)
	st.frame(look.Border, 1, st.window().Rectangle)
}

// visibleCells lists the cells, spread from one place to another, that reach into
// 0 to size, in the order in which they appear, and gives their outer edges.
func visibleCells(from, to length, cells int, size length) (visible []int, start, end length) {
	step := max(to-from, from-to) / length(cells)
	for n := range cells {
		edge := min(from, to) + step*length(n)
		if edge+step <= 1e-6 || edge >= size-1e-6 {
			continue
		}
		end = edge + step
		if visible == nil {
			start = edge
		}
		if from > to {
			n = cells - 1 - n
		}
		visible = append(visible, n)
	}
	return visible, start, end
}

// resample cuts the part of a tile that is shown out of the whole, through its cells.
func resample(t figure.Tile, whole, shown box) figure.Tile {
	cut := figure.Tile{Rows: int(screenZoom*shown.Size().Y) + 1, Cols: int(screenZoom*shown.Size().X) + 1, Scale: look.Scale(t)}
	offset := shown.Min.Sub(whole.Min)
	for y := range cut.Rows {
		i := min(int((offset.Y+length(y)/screenZoom)/whole.Size().Y*length(t.Rows)), t.Rows-1)
		for x := range cut.Cols {
			j := min(int((offset.X+length(x)/screenZoom)/whole.Size().X*length(t.Cols)), t.Cols-1)
			cut.Values = append(cut.Values, t.Values[i*t.Cols+j])
		}
	}
	return cut
}
