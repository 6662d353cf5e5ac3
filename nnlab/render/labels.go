package render

import (
	"image"
	"math"
	"sync"

	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// labeler finds places for words where they hide little: neither each other nor the data.
type labeler struct {
	within box
	inked  look.Coverage
	placed []box
}

// labelGrain is the size of the dots in which a labeler sees what has been drawn.
const labelGrain = 3

func newLabeler(within box) *labeler {
	return &labeler{within: within, inked: look.NewCoverage(int(within.Max.X/labelGrain), int(within.Max.Y/labelGrain))}
}

// avoid records a line through points, or one point.
func (l *labeler) avoid(points ...point) {
	for i, to := range points {
		from := points[max(i-1, 0)]
		l.inked.Stroke(float64(from.X/labelGrain), float64(from.Y/labelGrain), float64(to.X/labelGrain), float64(to.Y/labelGrain))
	}
}

// place takes the best of the candidates, which come in order of preference.
func (l *labeler) place(candidates []box) (choice int) {
	least := length(math.Inf(1))
	for i, b := range candidates {
		dots := image.Rect(int(b.Min.X/labelGrain), int(b.Min.Y/labelGrain), int(b.Max.X/labelGrain)+1, int(b.Max.Y/labelGrain)+1)
		cost := length(i) + 8*length(l.inked.Count(dots)) + 20*(overlap(b, b)-overlap(b, l.within))
		for _, other := range l.placed[max(0, len(l.placed)-300):] {
			cost += 4 * overlap(b, other)
		}
		if cost < least {
			choice, least = i, cost
		}
	}
	l.placed = append(l.placed, candidates[choice])
	return choice
}

// placedLabel is the label of a guide or of a point, and where it goes.
type placedLabel struct {
	text    string
	box     box
	series  int    // or -1 for a guide
	anchor  point  // the point, or a place on the guide
	pointer length // if not 0, a line joins it to its anchor, starting this far out
}

// placeLabels keeps the labels clear of the runs of points that are drawn.
func (st stage) placeLabels(runs [][][]int) (labels []placedLabel) {
	prepared := sync.OnceValue(func() *labeler { return st.labelerRoundData(runs) }) // most charts have no label
	for _, g := range st.Guides {
		if from, to, shown := st.guide(g); shown && g.Label != "" {
			labels = append(labels, st.labelGuide(prepared(), from, to, g.Label))
		}
	}
	for n, s := range st.Series {
		for i, label := range s.Labels {
			if label != "" && st.window().Contains(st.centre(s, i)) {
				labels = append(labels, st.labelPoint(prepared(), n, i))
			}
		}
	}
	return labels
}

func (st stage) labelerRoundData(runs [][][]int) *labeler {
	l := newLabeler(st.window().Rectangle)
	for _, g := range st.Guides {
		from, to, _ := st.guide(g)
		l.avoid(from, to)
	}
	for i, s := range st.Series {
		for _, run := range runs[i] {
			if !s.IsBars() && !s.IsDots() {
				l.avoid(st.trace(s.Trace(s.Y, run))...)
				continue
			}
			for _, n := range run {
				b := boxAround(st.centre(s, n), length(s.Size), length(s.Size))
				if s.IsBars() {
					b = st.bar(s, n)
				}
				for x := b.Min.X; x <= b.Max.X; x += labelGrain {
					l.avoid(pt(x, b.Min.Y), pt(x, b.Max.Y))
				}
			}
		}
	}
	return l
}

func (st stage) labelGuide(l *labeler, from, to point, label string) placedLabel {
	label = noteType.wrap(label, st.width-12)
	width, height := noteType.Width(label)+4, noteType.height(label)
	var candidates []box
	for _, along := range []length{0, 1, 0.25, 0.5, 0.75} {
		if from.X == to.X {
			y := 2 + along*(st.height-height-4)
			candidates = append(candidates, boxAt(pt(from.X+4, y), width, height), boxAt(pt(from.X-width-4, y), width, height))
		} else {
			x := 2 + (1-along)*(st.width-width-4)
			candidates = append(candidates, boxAt(pt(x, from.Y-height-3), width, height), boxAt(pt(x, from.Y+3), width, height))
		}
	}
	b := candidates[l.place(candidates)]
	b = boxAt(pt(max(0, min(b.Min.X, st.width-width)), b.Min.Y), width, height)
	// A label near an edge hangs by its side that is nearest to it, and so stays inside a chart that shrinks.
	share := func(start, size, whole length) length { return min(max(start/max(whole-size, 1), 0), 1) }
	hook := b.Min.Add(pt(width*share(b.Min.X, width, st.width), height*share(b.Min.Y, height, st.height)))
	return placedLabel{text: label, box: b, series: -1, anchor: nearestIn(box{Min: from, Max: to}, hook)}
}

var pointType = sans(11.5, look.Ink)

func (st stage) labelPoint(l *labeler, series, i int) placedLabel {
	s, style := st.Series[series], pointType
	at, label := st.centre(s, i), style.shorten(s.Labels[i], min(longestName, st.width/2))
	width, height := style.Width(label)+2, style.Font.Size+1
	sides := []point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {X: 0.8, Y: -0.8}, {X: -0.8, Y: -0.8}, {X: 0.8, Y: 0.8}, {X: -0.8, Y: 0.8}}
	if s.IsBars() {
		sides[0], sides[1], sides[2], sides[3] = sides[2], sides[3], sides[0], sides[1]
	}
	var candidates []box
	for _, distance := range []length{length(s.Size) + 3, 16, 30} {
		for _, side := range sides {
			candidates = append(candidates, boxAround(at.Add(pt(side.X*(distance+width/2), side.Y*(distance+height/2))), width, height))
		}
	}
	choice := l.place(candidates)
	placed := placedLabel{text: label, box: candidates[choice], series: series, anchor: at}
	if choice >= len(sides) { // too far off to go without a pointer
		placed.pointer = length(s.Size) + 1
	}
	return placed
}

func (st stage) label(l placedLabel) {
	if nearest := nearestIn(l.box, l.anchor); l.pointer > 0 {
		st.line(stroke(look.Border, 0.75), toward(l.anchor, nearest, l.pointer), nearest)
	}
	if st.Field != nil || l.series < 0 {
		st.fill(look.Fade(look.Paper, 0.8), l.box)
	}
	if l.series < 0 {
		st.write(noteType, l.box.Min.Add(pt(2, 0)), l.text)
	} else {
		st.write(pointType.aligned(0.5, 0.5), middle(l.box), l.text)
	}
}
