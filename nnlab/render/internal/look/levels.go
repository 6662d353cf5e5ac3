package look

import (
	"image/color"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Levels is the few values that the cells of a tile take, as a browser needs them.
// A cell is then a position in these lists.
type Levels struct {
	Ramp    []string `json:"ramp"`              // the colours of the scale, each followed by that of text on it
	Shades  []int    `json:"shades"`            // each level's place in the ramp
	Values  []string `json:"values"`            // each level in words
	Numbers []string `json:"numbers,omitempty"` // what to write in the cells
	Rough   bool     `json:"rough,omitempty"`   // the values were rounded to evenly spaced levels
}

// LevelsOf returns the levels of a tile, and the level of each cell. If the tile
// has more than most different values, they are rounded.
func LevelsOf(t figure.Tile, most int) (l Levels, cells []int) {
	t.Scale = Scale(t)
	distinct, cells := distinctValues(t.Values, most)
	if cells == nil {
		distinct, cells = roundedValues(t.Values)
		l.Rough = true
	}
	t.Rows, t.Cols, t.Values = 1, len(distinct), distinct
	picture := Cells(t)
	places := map[uint8]int{}
	for i, shade := range picture.Pix {
		if _, known := places[shade]; !known {
			ink := picture.Palette[shade].(color.NRGBA)
			places[shade] = len(l.Ramp)
			l.Ramp = append(l.Ramp, CSS(ink), CSS(InkOn(ink)))
		}
		l.Shades = append(l.Shades, places[shade])
		l.Values = append(l.Values, Minus(figure.Format(distinct[i])))
	}
	if t.Numbers {
		l.Numbers = CellTexts(t)
	}
	return l, cells
}

// distinctValues returns nothing if there are more than most.
func distinctValues(values []float64, most int) (distinct []float64, cells []int) {
	levels := map[uint64]int{}
	for _, v := range values {
		level, known := levels[math.Float64bits(v)]
		if !known {
			level = len(distinct)
			if level == most {
				return nil, nil
			}
			levels[math.Float64bits(v)] = level
			distinct = append(distinct, v)
		}
		cells = append(cells, level)
	}
	return distinct, cells
}

// roundedValues rounds to the multiples of a round step, of which there are 100 to 250.
func roundedValues(values []float64) (distinct []float64, cells []int) {
	e := noExtent()
	e.add(false, values...)
	least := max(e.high/250-e.low/250, 1e-15*math.Abs(e.high), 1e-300)
	step := math.Pow10(int(math.Floor(math.Log10(least))))
	factors := []float64{1, 2, 5, 10}
	step *= factors[max(slices.IndexFunc(factors, func(f float64) bool { return f*step >= least }), 0)]
	lowest := math.Round(e.low / step)
	distinct = []float64{math.NaN()}
	for k := range int(math.Round(e.high/step)-lowest) + 1 {
		distinct = append(distinct, (lowest+float64(k))*step)
	}
	cells = make([]int, len(values))
	for i, v := range values {
		if !math.IsNaN(v) {
			cells[i] = 1 + int(math.Round(v/step)-lowest)
		}
	}
	return distinct, cells
}
