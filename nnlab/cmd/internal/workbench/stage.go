package workbench

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Stage is the workspace's own diagram, made light enough to send with every frame.
type Stage struct {
	Sheets []Sheet
	Arrows []figure.Arrow
	Labels []figure.Label
	Reach  string // the value at the positive end of a signed scale, if there is one
}

// Sheet is one layer on the stage.
type Sheet struct {
	Name          string
	At            figure.Point
	Width, Height int
	Signed        bool   // its scale runs from blue to red, not from dark to light
	Shades, Marks []byte // for each node: from 0 to 254, and a figure.Mark
	Numbers       []string
	Targets       []float64 // of an output layer in Backprop, while it shows its activations
}

func (b *bench) receiver(f Focus) workspace.Node {
	return b.layerAt(f.Selection.Layer).NodeAt(f.Selection.X, f.Selection.Y)
}

func (b *bench) stage(f Focus) Stage {
	diagram, hasLayers := b.Figure().Content.(figure.Diagram)
	if !hasLayers {
		return Stage{}
	}
	if f.Tab == "Weights" {
		if weights, hasTracts := b.receiver(f).Weights().Content.(figure.Diagram); hasTracts {
			diagram.Tiles = weights.Tiles
		}
	} else if spec := b.spec(f.Variable); spec.Name != string(workspace.Activation) {
		for i, l := range b.Layers() {
			showVariable(&diagram.Tiles[i].Tile, l, spec)
		}
	}
	stage := Stage{Arrows: diagram.Arrows, Labels: diagram.Labels}
	for i, l := range b.Layers() {
		tile := diagram.Tiles[i]
		stage.Sheets = append(stage.Sheets, sheetOf(l.Name(), tile))
		if scale := tile.ResolvedScale(); scale.Colors == figure.Diverging {
			stage.Reach = figure.Format(scale.Max)
		}
	}
	if b.backprop() != nil && f.Tab != "Weights" && b.spec(f.Variable).Name == string(workspace.Activation) {
		_, outputs := ends(b.Workspace)
		for _, l := range outputs {
			stage.Sheets[b.indexOf(l)].Targets = l.Values(workspace.Target)
		}
	}
	return stage
}

func showVariable(tile *figure.Tile, l workspace.Layer, spec workspace.VariableSpec) {
	tile.Values = l.Values(workspace.Variable(spec.Name))
	tile.Numbers = !spec.Binary && l.Len() <= 144
	tile.Scale.Min, tile.Scale.Max = spec.Off, spec.On
	if spec.On == spec.Off { // it has no on and off, so its scale follows its values
		reach := max(1, slices.Max(tile.Values), -slices.Min(tile.Values))
		tile.Scale = figure.Scale{Colors: figure.Diverging, Min: -reach, Max: reach}
	}
}

func sheetOf(name string, tile figure.PlacedTile) Sheet {
	scale := tile.ResolvedScale()
	sheet := Sheet{Name: name, At: tile.At, Width: tile.Cols, Height: tile.Rows, Signed: scale.Colors == figure.Diverging}
	for i, value := range tile.Values {
		share := (value - scale.Min) / (scale.Max - scale.Min)
		sheet.Shades = append(sheet.Shades, byte(math.Round(254*min(max(share, 0), 1))))
		sheet.Marks = append(sheet.Marks, byte(tile.Marks[i]))
		if tile.Numbers {
			sheet.Numbers = append(sheet.Numbers, figure.Format(math.Round(100*value)/100))
		}
	}
	return sheet
}
