package echart

import (
	"image/color"
	"math"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// field is a heat map. The script paints it as one image, since ECharts' own would
// make an object of each cell.
type field struct {
	look.Mosaic
	Frame string     `json:"frame"`
	Edges [4]float64 `json:"edges"` // left, top, right, bottom
	Label string     `json:"label"`
	Block int        `json:"block"` // each cell is the mean of this many by this many
}

func (b builder) field() *field {
	const mostCells, mostLevels = 400 * 400, 4096
	f := b.Field
	block := 1
	for lists.Blocks(f.Rows, block)*lists.Blocks(f.Cols, block) > max(mostCells/b.Sharing, 256*256) {
		block++
	}
	out := field{Frame: look.CSS(look.Border), Edges: [4]float64{f.Left, f.Top, f.Right, f.Bottom}, Label: f.BarLabel, Block: block}
	out.Mosaic = look.MosaicOf(averaged(f.Tile, block), mostLevels)
	if len(b.Series) == 0 {
		out.Rule = look.CSS(look.Paper)
	}
	b.extras.Reduced = b.extras.Reduced || block > 1 || len(f.Marks) > 0
	return &out
}

func averaged(t figure.Tile, block int) figure.Tile {
	if block == 1 {
		return t
	}
	means := lists.BlockMeans(t.Rows, t.Cols, block, block, func(i int) []float64 { return t.Values[i*t.Cols:] })
	return figure.Tile{Rows: lists.Blocks(t.Rows, block), Cols: lists.Blocks(t.Cols, block), Values: means, Scale: look.Scale(t)}
}

func colorBar(t figure.Tile, l Layout) opts.VisualMap {
	scale := look.Scale(t)
	var colors []string
	for i, shade := range look.Ramp(scale.Colors)[:look.Shades] {
		if i%8 == 0 {
			colors = append(colors, look.CSS(shade.(color.NRGBA)))
		}
	}
	short := func(v float64) float32 { return float32(min(max(v, -math.MaxFloat32), math.MaxFloat32)) }
	return opts.VisualMap{
		Type: "continuous", Calculable: opts.Bool(false), Min: short(scale.Min), Max: short(scale.Max), InRange: &opts.VisualMapInRange{Color: colors},
		Text: []string{figure.Format(scale.Max), figure.Format(scale.Min)}, Left: pixels(l.Left + l.Width + 4), Top: pixels(l.Top),
	}
}
