package look

import (
	"image/color"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Mosaic is a tile as the script cells.js paints it.
type Mosaic struct {
	Rows   int    `json:"rows"`
	Cols   int    `json:"cols"`
	Levels Levels `json:"levels"`
	Cells  []int  `json:"cells"`
	Rule   string `json:"rule,omitempty"` // the colour of the lines between cells
}

// Levels is the few values that the cells of a tile take, as a browser needs them.
// A cell is then a position in these lists.
type Levels struct {
	Ramp    []string `json:"ramp"`              // the colours of the scale, each followed by that of text on it
	Shades  []int    `json:"shades"`            // each level's place in the ramp
	Values  []string `json:"values"`            // each level in words
	Numbers []string `json:"numbers,omitempty"` // what to write in the cells
	Rough   bool     `json:"rough,omitempty"`   // the values were rounded to evenly spaced levels
}

// MosaicOf gives each value of a tile its level. If the tile has more than most
// different values, they are rounded.
func MosaicOf(t figure.Tile, most int) Mosaic {
	var l Levels
	distinct, cells := distinctValues(t.Values, most)
	if cells == nil {
		distinct, cells = distinctValues(rounded(t.Values), len(t.Values))
		l.Rough = true
	}
	key := figure.Tile{Rows: 1, Cols: len(distinct), Values: distinct, Scale: Scale(t)}
	picture := Cells(key)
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
		l.Numbers = CellTexts(key)
	}
	return Mosaic{Rows: t.Rows, Cols: t.Cols, Levels: l, Cells: cells}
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

// rounded rounds to the multiples of a round step, of which there are 100 to 250.
func rounded(values []float64) []float64 {
	e := extentOf(false, values)
	least := max(e.high/250-e.low/250, 1e-15*math.Abs(e.high), 1e-300)
	step := math.Pow10(int(math.Floor(math.Log10(least))))
	factors := []float64{1, 2, 5, 10}
	step *= factors[max(slices.IndexFunc(factors, func(f float64) bool { return f*step >= least }), 0)]
	return lists.Map(values, func(v float64) float64 { return math.Round(v/step) * step })
}
