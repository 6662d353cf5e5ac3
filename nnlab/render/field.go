package render

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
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
	t := figure.Tile{Scale: look.Scale(f.Tile), Numbers: f.Numbers}
	marks := f.Marks
	whole, shown := box{Min: pt(left, top), Max: pt(right, bottom)}, st.between(pt(left, top), pt(right, bottom))
	if norm(whole.Size().Sub(shown.Size())) > 0.5 { // an axis ends inside a cell
		rows = underEachDot(rows, whole.Size().Y, shown.Min.Y-top, shown.Size().Y)
		columns = underEachDot(columns, whole.Size().X, shown.Min.X-left, shown.Size().X)
		t.Numbers, marks = false, nil
	}
	t.Rows, t.Cols, t.Values = len(rows), len(columns), make([]float64, 0, len(rows)*len(columns))
	for _, i := range rows {
		for _, j := range columns {
			t.Values = append(t.Values, f.Values[i*f.Cols+j])
			if len(marks) > 0 {
				t.Marks = append(t.Marks, marks[i*f.Cols+j])
			}
		}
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

// underEachDot lists which of the cells, spread over a whole length, lies under each dot of a part of it.
func underEachDot(cells []int, whole, start, part length) []int {
	return lists.Make(int(screenZoom*part)+1, func(dot int) int {
		return cells[min(int((start+length(dot)/screenZoom)/whole*length(len(cells))), len(cells)-1)]
	})
}
