package look

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Crowd is the number of points from which a series is thinned.
const Crowd = 4000

// Runs returns the points of s that are worth drawing on an area of width × height
// dots, as runs of positions in s. A line joins the points of one run.
func (c Chart) Runs(s Series, width, height int) [][]int {
	var runs [][]int
	all, start := lists.Below[int](len(s.Y)), 0
	for i := range len(s.Y) + 1 {
		shown := i < len(s.Y) && c.Shows(s.X[i], s.Y[i])
		if ends := !shown || s.Style == figure.StyleSegments && i%2 == 0; ends && i > start {
			runs = append(runs, all[start:i])
			start = i
		}
		if !shown {
			start = i + 1
		}
	}
	switch {
	case len(s.Y) < Crowd || s.IsDots():
		return runs
	case !s.IsBars() && (len(runs) > Crowd || !slices.IsSorted(s.X)):
		return c.freshStrokes(s, runs, width, height)
	}
	return lists.Map(runs, func(run []int) []int { return c.columnExtremes(s, run, width) })
}

// columnExtremes keeps the first, last, lowest and highest point in each column of
// dots, which together colour the same dots as all the points would.
func (c Chart) columnExtremes(s Series, run []int, width int) []int {
	column := func(i int) float64 { return min(max(math.Floor(c.X.Place(s.X[i])*float64(width)), -1), float64(width)) }
	var kept []int
	for len(run) > 0 {
		own, n := column(run[0]), 1
		for n < len(run) && column(run[n]) == own {
			n++
		}
		chosen := []int{run[0], run[n-1]}
		for _, values := range [][]float64{s.Y, s.Low, s.High} {
			if len(values) > 0 {
				byValue := func(i, j int) int { return cmp.Compare(values[i], values[j]) }
				chosen = append(chosen, slices.MinFunc(run[:n], byValue), slices.MaxFunc(run[:n], byValue))
			}
		}
		slices.Sort(chosen)
		kept = append(kept, slices.Compact(chosen)...)
		run = run[n:]
	}
	return kept
}

// freshStrokes thins a line that doubles back. It drops each stroke that would
// colour only dots that earlier strokes have coloured.
func (c Chart) freshStrokes(s Series, runs [][]int, width, height int) [][]int {
	inked := NewCoverage(width, height)
	dot := func(i int) (x, y float64) {
		return c.X.Place(s.X[i]) * float64(width), c.Y.Place(s.Y[i]) * float64(height)
	}
	var kept [][]int
	for _, run := range runs {
		from := run[0]
		x0, y0 := dot(from)
		for n, to := range run {
			x1, y1 := dot(to)
			if math.Abs(x1-x0)+math.Abs(y1-y0) < 1.5 && n < len(run)-1 {
				continue
			}
			if inked.Stroke(x0, y0, x1, y1) {
				if last := len(kept) - 1; last >= 0 && kept[last][len(kept[last])-1] == from {
					kept[last] = append(kept[last], to)
				} else {
					kept = append(kept, []int{from, to})
				}
			}
			from, x0, y0 = to, x1, y1
		}
	}
	return kept
}

// Cloud draws a crowd of points as one image of width × height dots. Each point
// tints the dots at the offsets in stamp, so dense parts come out darker.
func (c Chart) Cloud(s Series, width, height int, stamp []image.Point) *image.Paletted {
	const layers = 15 // more points on top of each other than this look no darker
	centres := make([]uint8, width*height)
	for i, y := range s.Y {
		across, up := c.X.Place(s.X[i]), c.Y.Place(y)
		if across >= 0 && across <= 1 && up >= 0 && up <= 1 {
			at := min(int((1-up)*float64(height)), height-1)*width + min(int(across*float64(width)), width-1)
			centres[at] = min(centres[at]+1, layers)
		}
	}
	tints := lists.Make(layers+1, func(n int) color.Color { return Fade(s.Ink, 1-math.Pow(1-s.Opacity, float64(n))) })
	cloud := image.NewPaletted(image.Rect(0, 0, width, height), tints)
	for at, n := range centres {
		if n == 0 {
			continue
		}
		centre := image.Pt(at%width, at/width)
		for _, offset := range stamp {
			if p := centre.Add(offset); p.In(cloud.Rect) {
				cloud.Pix[p.Y*width+p.X] = min(cloud.Pix[p.Y*width+p.X]+n, layers)
			}
		}
	}
	return cloud
}

// Sample is [Chart.Runs] with no more than about most points, for a chart that must
// carry its data. It keeps the peaks of a line and the strays of a scatter.
func (c Chart) Sample(s Series, width, height, most int) (runs [][]int, reduced bool) {
	runs = c.Runs(s, width, height)
	all := slices.Concat(runs...)
	switch {
	case len(all) <= most:
		return runs, false
	case s.IsDots():
		return [][]int{c.onePerSquare(s, all, most)}, true
	case len(runs) == 1 && slices.IsSorted(s.X):
		return [][]int{c.columnExtremes(s, all, max(most/4, 1))}, true
	case len(runs) == 1:
		return [][]int{lists.Evenly(all, max(most, 2))}, true
	}
	runs = lists.Evenly(runs, max(most/2, 2))
	return lists.Map(runs, func(run []int) []int { return lists.Evenly(run, max(most/len(runs), 2)) }), true
}

// onePerSquare keeps one point in each square of the finest grid that leaves few enough.
func (c Chart) onePerSquare(s Series, points []int, most int) []int {
	for side := 512; len(points) > most && side > 1; side = side * 3 / 4 {
		taken := make([]bool, side*side)
		points = slices.DeleteFunc(points, func(i int) bool {
			across, up := c.X.Place(s.X[i]), c.Y.Place(s.Y[i])
			if across < 0 || across > 1 || up < 0 || up > 1 {
				return true
			}
			square := int(up*float64(side-1))*side + int(across*float64(side-1))
			was := taken[square]
			taken[square] = true
			return was
		})
	}
	return points
}
