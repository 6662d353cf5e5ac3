package calm

import "github.com/nnlab-go/course/nnlab/figure"

// Wiring draws a module of two pairs of nodes, with the names of its fixed weights.
func Wiring() figure.Figure {
	d := figure.Diagram{Summary: "Inputs excite the R nodes. Each R node excites its own V node, which inhibits all R nodes and the other V nodes. " +
		"R nodes excite the A node and V nodes inhibit it. A excites E, which sends noise to the R nodes."}
	label := func(text string, x, y, align float64) {
		d.Labels = append(d.Labels, figure.Label{Text: text, At: figure.Point{X: x, Y: y}, Align: align})
	}
	node := func(name string, x, y float64) {
		light := figure.Tile{Rows: 1, Cols: 1, Values: []float64{0.92}, Scale: figure.Scale{Colors: figure.Activity}}
		d.Tiles = append(d.Tiles, figure.PlacedTile{Tile: light, At: figure.Point{X: x - 0.5, Y: y - 0.5}})
		label(name, x, y, 0.5)
	}
	const excites, inhibits = false, true
	arrow := func(blunt bool, places ...float64) {
		a := figure.Arrow{Blunt: blunt}
		for i := 0; i < len(places); i += 2 {
			a.Points = append(a.Points, figure.Point{X: places[i], Y: places[i+1]})
		}
		d.Arrows = append(d.Arrows, a)
	}
	for _, side := range []float64{-1, 1} {
		x := 2 * side
		arrow(excites, x+0.25*side, 2.45, x+0.25*side, 0.55)        // up
		arrow(inhibits, x-0.2*side, 0.55, x-0.2*side, 2.4)          // down
		arrow(inhibits, x*0.72, 0.45, -x*0.7, 2.6)                  // cross
		arrow(inhibits, x*0.72, 0.2*side-0.1, -x*0.7, 0.2*side-0.1) // flat
		arrow(excites, x, 4.6, x, 3.55)
		label("from the inputs", x, 4.9, 0.5)
	}
	node("V0", -2, 0)
	node("V1", 2, 0)
	node("R0", -2, 3)
	node("R1", 2, 3)
	node("A", 6, 0)
	node("E", 6, 3)
	arrow(inhibits, 2.55, 0, 5.4, 0)
	arrow(excites, 2.55, 2.7, 5.45, 0.4)
	arrow(excites, 6, 0.55, 6, 2.45)
	arrow(excites, 5.45, 3.1, 2.55, 3.1)
	label("Up", -2.4, 1.5, 1)
	label("Down", -1.7, 1.5, 0)
	label("Cross", 0, 2.2, 0.5)
	label("Flat", 0, -0.6, 0.5)
	label("High", 4, -0.3, 0.5)
	label("Low", 4.3, 1.7, 0)
	label("AE", 6.15, 1.5, 0)
	label("Strange (noise)", 4, 3.4, 0.5)
	return figure.New(d).Size(560, 420).
		Caption("An arrow excites and a bar inhibits. R0 and V0 are joined to A and E as R1 and V1 are. Only the weights from the inputs learn.")
}
