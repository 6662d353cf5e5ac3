package figure

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Pool is a group of named units, for [Network].
type Pool struct {
	Name   string
	Units  []string
	Values []float64 // optional: what colours each unit, from −1 to 1, such as its activation
}

// MaxPooled is the most units that pools show legibly.
const MaxPooled = 150

// The measures of a diagram of pools, in cells.
const (
	letterWidth  = 0.36
	poolHeading  = 1.0
	poolGap      = 0.7
	arrowLength  = 1.6
	besideACell  = 0.3
	longestLabel = 24 // letters
)

// poolDiagram puts the pool with the most links in the middle, and the others left and right of it.
func poolDiagram(weights [][]float64, pools []Pool) Figure {
	linked := linksBetween(weights, pools)
	hub, others := 0, lists.Below[int](len(pools))
	for p := range pools {
		if len(linked[p]) > len(linked[hub]) {
			hub = p
		}
	}
	var left, right []int
	for _, p := range slices.Delete(others, hub, hub+1) {
		if heightOf(pools, left) <= heightOf(pools, right) {
			left = append(left, p)
		} else {
			right = append(right, p)
		}
	}

	d := Diagram{Summary: strings.Join(lists.Map(pools, Pool.describe), "\n")}
	d.addPool(pools[hub], Point{0, -heightOf(pools, []int{hub}) / 2}, false)
	for side, column := range [][]int{left, right} {
		onLeft := side == 0
		near, far, x := -besideACell, -besideACell-arrowLength, -1-2*besideACell-arrowLength
		if !onLeft {
			near = 1 + 2*besideACell + pools[hub].labelWidth()
			far, x = near+arrowLength, near+arrowLength+besideACell
		}
		top := -heightOf(pools, column) / 2
		for _, p := range column {
			d.addPool(pools[p], Point{x, top}, onLeft)
			y := top + poolHeading + float64(len(pools[p].Units))/2
			if slices.Contains(linked[p], hub) {
				d.Arrows = append(d.Arrows, Arrow{Points: []Point{{near, y}, {far, y}}})
			}
			if slices.Contains(linked[hub], p) {
				d.Arrows = append(d.Arrows, Arrow{Points: []Point{{far, y}, {near, y}}})
			}
			top += heightOf(pools, []int{p})
		}
	}
	return New(d).Caption(undrawnLinks(pools, linked, hub))
}

// linksBetween lists, for each pool, the other pools that send to it.
func linksBetween(weights [][]float64, pools []Pool) [][]int {
	var poolOf []int
	for p, pool := range pools {
		poolOf = append(poolOf, slices.Repeat([]int{p}, len(pool.Units))...)
	}
	if len(poolOf) > MaxPooled {
		mistake.Panicf("pools show up to %d units, not %d: draw a larger net as a heat map", MaxPooled, len(poolOf))
	}
	if rows, columns := Rows(weights).Dims(); rows != len(poolOf) || columns != len(poolOf) {
		mistake.Panicf("the pools have %d units but the matrix is %d × %d", len(poolOf), rows, columns)
	}
	linked := make([][]int, len(pools))
	for to, row := range weights {
		for from, w := range row {
			if p, q := poolOf[to], poolOf[from]; w != 0 && p != q && !slices.Contains(linked[p], q) {
				linked[p] = append(linked[p], q)
			}
		}
	}
	return linked
}

func undrawnLinks(pools []Pool, linked [][]int, hub int) string {
	var links []string
	for to, senders := range linked {
		for _, from := range senders {
			if to != hub && from != hub {
				links = append(links, pools[from].Name+" → "+pools[to].Name)
			}
		}
	}
	if len(links) == 0 {
		return ""
	}
	return "Also linked: " + strings.Join(links, ", ") + "."
}

func heightOf(pools []Pool, chosen []int) (cells float64) {
	for _, p := range chosen {
		cells += poolHeading + float64(len(pools[p].Units)) + poolGap
	}
	return cells
}

// addPool draws a pool under its name, with the units' names to one side.
func (d *Diagram) addPool(p Pool, at Point, namesOnLeft bool) {
	values := p.Values
	if values == nil {
		values = make([]float64, len(p.Units))
	}
	tile := Tile{Rows: len(p.Units), Cols: 1, Values: slices.Clone(values), Scale: Scale{Diverging, -1, 1}}
	d.Tiles = append(d.Tiles, PlacedTile{tile, Point{at.X, at.Y + poolHeading}})
	heading, names, align := at.X, at.X+1+besideACell, 0.0
	if namesOnLeft {
		heading, names, align = at.X+1, at.X-besideACell, 1
	}
	d.Labels = append(d.Labels, Label{strings.ToUpper(shortened(p.Name)), Point{heading, at.Y + poolHeading/2}, align})
	for i, name := range p.Units {
		d.Labels = append(d.Labels, Label{shortened(name), Point{names, at.Y + poolHeading + float64(i) + 0.5}, align})
	}
}

func shortened(name string) string {
	if letters := []rune(name); len(letters) > longestLabel {
		return string(letters[:longestLabel-1]) + "…"
	}
	return name
}

func (p Pool) labelWidth() (cells float64) {
	for _, name := range p.Units {
		cells = max(cells, letterWidth*float64(utf8.RuneCountInString(shortened(name))))
	}
	return cells
}

// describe names the units whose value is above 0, or all if there are no values.
func (p Pool) describe() string {
	if p.Values == nil {
		return p.Name + ": " + strings.Join(p.Units, ", ") + "."
	}
	var active []string
	for i, value := range p.Values[:min(len(p.Values), len(p.Units))] {
		if value > 0 {
			active = append(active, fmt.Sprintf("%s %.2f", p.Units[i], value))
		}
	}
	if len(active) == 0 {
		return p.Name + ": none above 0."
	}
	return p.Name + ": " + strings.Join(active, ", ") + "."
}
