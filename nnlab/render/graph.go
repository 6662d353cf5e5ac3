package render

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// graphBlock sets the nodes on a circle, clockwise from the top.
func graphBlock(g figure.Graph, r room) block {
	n := len(g.Nodes)
	node := length(18)
	for _, own := range g.Nodes {
		node = min(max(node, bodyType.bold().Width(own.Label)/2+6), 36)
	}
	radius := length([]float64{0, 0, 75, 88, 112, 140, 170, 200, 225}[n]) + 2*(node-18)
	limit := r.width
	if r.height > 0 {
		limit = min(limit, r.height-24)
	}
	around := node + 2
	if slices.ContainsFunc(g.Edges, func(e figure.Edge) bool { return e.From == e.To }) {
		around += 56
	}
	if fit := max(limit/2-around, 0.85*radius); n > 1 && (r.fill || r.height > 0 || fit < radius) {
		radius = fit
	}
	centres := make([]point, n)
	for i := range centres {
		turn := float64(i) / float64(n)
		if n%2 == 0 {
			turn -= 0.5 / float64(n) // a level top edge
		}
		centres[i] = polar(radius, 2*math.Pi*(turn-0.25))
	}
	routes := routeEdges(g, centres, node)
	labels := lists.Map(g.Edges, func(e figure.Edge) string { return look.Minus(figure.Format(roundTo(e.Weight, 3))) })
	spots := labelSpots(g, routes, labels, centres)
	bounds := boxAround(centres[0], 0, 0)
	for _, centre := range centres {
		bounds = union(bounds, boxAround(centre, 2*node+2, 2*node+2))
	}
	for i, route := range routes {
		bounds = union(bounds, spots[i])
		for _, p := range route {
			bounds = union(bounds, boxAround(p, 6, 6))
		}
	}
	picture := block{width: bounds.Size().X, height: bounds.Size().Y, draw: func(p pen) {
		p = p.moved(-bounds.Min.X, -bounds.Min.Y)
		drawEdges(p, g.Edges, routes, labels, spots)
		for i, own := range g.Nodes {
			drawNode(p, own, centres[i], node)
		}
	}}
	return column(12, 0.5, picture, graphKey(g, max(picture.width, min(r.width, 300))))
}

func roundTo(v float64, digits int) float64 {
	if size := math.Abs(v); size < 1e-9 || size >= 100 {
		return v
	}
	shift := math.Pow10(digits - 1 - int(math.Floor(math.Log10(math.Abs(v)))))
	return math.Round(v*shift) / shift
}

// routeEdges returns points along each edge, from the rim of one node to that of the other.
func routeEdges(g figure.Graph, centres []point, node length) [][]point {
	const steps = 40
	routes := make([][]point, len(g.Edges))
	for i, e := range g.Edges {
		from, to := centres[e.From], centres[e.To]
		if e.From == e.To {
			outward := -math.Pi / 2
			if len(centres) > 1 {
				outward = math.Atan2(float64(from.Y), float64(from.X))
			}
			for step := range steps + 1 {
				routes[i] = append(routes[i], from.Add(polar(node+11, outward)).Add(polar(17, outward+math.Pi+2*math.Pi*float64(step)/steps)))
			}
			routes[i] = slices.DeleteFunc(routes[i], func(p point) bool { return norm(p.Sub(from)) < node })
			continue
		}
		middle := from.Add(to).Scale(0.5)
		if slices.ContainsFunc(g.Edges, func(back figure.Edge) bool { return back.From == e.To && back.To == e.From }) {
			middle = toward(middle, middle.Sub(across(to.Sub(from))), 30)
		}
		routes[i] = curve(toward(from, middle, node), middle, toward(to, middle, node+1), steps)
	}
	return routes
}

// labelSpots slides each label along its edge, away from other edges and their labels.
func labelSpots(g figure.Graph, routes [][]point, labels []string, centres []point) []box {
	spots := make([]box, len(routes))
	for i, route := range routes {
		width, height := labelType.Width(labels[i])+10, length(16)
		middle := len(route) / 2
		if e := g.Edges[i]; e.From == e.To {
			out := toward(point{}, route[middle].Sub(centres[e.From]), 1)
			spots[i] = boxAround(route[middle].Add(pt(out.X*(width/2+2), out.Y*(height/2+4))), width, height)
			continue
		}
		least := length(math.Inf(1))
		for at := middle - 13; at <= middle+13; at++ {
			spot, cost := boxAround(route[at], width, height), length(max(at-middle, middle-at))
			for j, other := range routes {
				if j != i {
					cost += 4*max(0, 20-clearance(route[at], other)) + overlap(boxAround(route[at], width+6, height+6), spots[j])
				}
			}
			if cost < least {
				spots[i], least = spot, cost
			}
		}
	}
	return spots
}

// clearance is the distance from p to the nearest point of a route.
func clearance(p point, route []point) length {
	nearest := length(math.Inf(1))
	for _, q := range route {
		nearest = min(nearest, p.Sub(q).Dot(p.Sub(q)))
	}
	return length(math.Sqrt(float64(nearest)))
}

func drawEdges(p pen, edges []figure.Edge, routes [][]point, labels []string, spots []box) {
	largest := math.SmallestNonzeroFloat64
	for _, e := range edges {
		largest = max(largest, math.Abs(e.Weight))
	}
	for i, e := range edges {
		if style := edgeStyle(e.Weight, length(1+2.2*(math.Abs(e.Weight)/largest))); e.Both {
			p.line(style, routes[i]...)
		} else {
			p.arrow(style, routes[i])
		}
	}
	for i, e := range edges {
		if e.From != e.To {
			p.fill(look.Paper, spots[i])
		}
		p.write(sans(12, edgeStyle(e.Weight, 0).Color).bold().aligned(0.5, 0.5), middle(spots[i]), labels[i])
	}
}

func edgeStyle(weight float64, width length) draw.LineStyle {
	if weight < 0 {
		return stroke(look.Negative, width, 6, 3)
	}
	return stroke(look.Positive, width)
}

func drawNode(p pen, n figure.Node, centre point, radius length) {
	fill := look.Faint
	switch n.State {
	case figure.On:
		fill = look.Paper
	case figure.Off:
		fill = look.Ink
	}
	p.disc(look.Ink, centre, radius)
	p.disc(fill, centre, radius-1.5)
	style := sans(13, look.InkOn(fill)).bold().aligned(0.5, 0.5)
	p.write(style, centre, style.shorten(n.Label, 2*radius-6))
}

func graphKey(g figure.Graph, width length) block {
	var entries []block
	for i, meaning := range []string{"positive", "negative"} {
		sign := float64(1 - 2*i)
		if slices.ContainsFunc(g.Edges, func(e figure.Edge) bool { return e.Weight*sign > 0 }) {
			sample := func(p pen) { p.line(edgeStyle(sign, 2), pt(0, 6), pt(24, 6)) }
			entries = append(entries, entry(block{width: 24, height: 12, draw: sample}, meaning, 200))
		}
	}
	for i, meaning := range []string{"on", "off"} {
		state := figure.On + figure.State(i)
		if slices.ContainsFunc(g.Nodes, func(n figure.Node) bool { return n.State == state }) {
			sample := func(p pen) { drawNode(p, figure.Node{State: state}, pt(6, 6), 6) }
			entries = append(entries, entry(block{width: 12, height: 12, draw: sample}, meaning, 200))
		}
	}
	return flow(width, entries)
}
