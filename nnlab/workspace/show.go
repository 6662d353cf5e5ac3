package workspace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Figure draws the layers, with clamped and deactivated nodes marked, and the tracts.
func (w *Workspace) Figure() figure.Figure {
	title := w.name + " workspace"
	if len(w.layers) == 0 {
		return figure.Say("It has no layers yet.").Title(title)
	}
	return figure.New(w.diagram(w.tiles(), w.tracts)).Title(title).Caption(fmt.Sprintf("Seed %d.", w.seed))
}

func (w *Workspace) tiles() []figure.Tile { return lists.Map(w.Layers(), Layer.tile) }

// fewNodes is the most nodes whose numbers fit in their cells.
const fewNodes = 36

func (n Nodes) tile() figure.Tile {
	spec, record := n.variable(Activation), n.record()
	tile := figure.Tile{
		Rows: n.height, Cols: n.width, Values: n.Activations(), Marks: make([]figure.Mark, n.Len()), Caption: record.Name,
		Scale: figure.Scale{Colors: figure.Activity, Min: spec.off, Max: spec.on}, Numbers: !spec.binary && n.Len() <= fewNodes && n.width <= 12,
	}
	for k, node := range n.indexes() {
		if record.Flags[node]&unit.Clamped != 0 {
			tile.Marks[k] |= figure.Clamped
		}
		if !record.Flags[node].Live() {
			tile.Marks[k] |= figure.Deactivated
		}
	}
	return tile
}

// Figure draws the nodes.
func (n Nodes) Figure() figure.Figure { return tileFigure(n.tile()) }

func tileFigure(tile figure.Tile) figure.Figure {
	return figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile}}})
}

// Figure draws the layer, and lists its parameters if it has any.
func (l Layer) Figure() figure.Figure {
	picture := l.Nodes.Figure()
	if p, ok := l.w.paradigm.(withLayerParams); ok {
		return figure.Stack(picture, figure.New(params.Table(p.layerParams(l.layer))))
	}
	return picture
}

// Figure draws the weights as a matrix, and lists the tract's parameters if it has any.
func (t Tract) Figure() figure.Figure {
	weights := figure.Weights(weightView{t}).XLabel("from node of " + t.From().Name()).YLabel("to node of " + t.To().Name())
	if cut := t.record().Lesion; cut != nil {
		weights = weights.Caption(fmt.Sprintf("A lesion has cut %s%% of the weights.", figure.Format(100*cut.Share)))
	}
	if p, ok := t.w.paradigm.(withTractParams); ok {
		return figure.Stack(weights, figure.New(params.Table(p.tractParams(t.index))))
	}
	return weights
}

// Figure lists the node's variables, each with its meaning, default and range.
func (n Node) Figure() figure.Figure {
	title := n.title()
	table := figure.Table{Header: params.Header()}
	for _, v := range n.w.paradigm.variables() {
		row := v.Row(n.Get(Variable(v.Name)))
		if v.binary {
			row[slices.Index(table.Header, "range")] = fmt.Sprintf("%v or %v", v.off, v.on)
		}
		table.Rows = append(table.Rows, row)
	}
	table.Rows = append(table.Rows,
		[]any{"clamped", fmt.Sprint(n.IsClamped()), "false", "true or false", "it keeps its activation, and still sends it"},
		[]any{"deactivated", fmt.Sprint(n.IsDeactivated()), "false", "true or false", "it sends 0, is not updated, and does not learn"})
	return figure.New(table).Title("The " + title)
}

func (n Node) title() string { return fmt.Sprintf("node %d of %s", n.Index(), n.record().Name) }

// Weights draws the weights onto the node over the layers that they come from.
func (n Node) Weights() figure.Figure {
	title := "Weights onto " + n.title()
	tiles := n.w.tiles()
	incoming := lists.Filter(n.w.tracts, func(t tractRecord) bool { return t.To == n.layer })
	if len(incoming) == 0 {
		return figure.Say("No tract leads to its layer.").Title(title)
	}
	reach := 0.0
	for _, t := range incoming {
		tract := n.w.Tract(n.w.layerAt(t.To), n.w.layerAt(t.From))
		for from := range tiles[t.From].Values {
			weight := tract.Weight(n.Index(), from)
			tiles[t.From].Values[from] = weight
			reach = max(reach, math.Abs(weight))
		}
	}
	for _, t := range incoming {
		tile := &tiles[t.From]
		tile.Scale = figure.Scale{Colors: figure.Diverging, Min: -reach, Max: reach}
		tile.Numbers = tile.Rows <= 12 && tile.Cols <= 12
	}
	tiles[n.layer].Marks[n.Index()] |= figure.Picked
	diagram := n.w.diagram(tiles, incoming)
	diagram.BarLabel = "weight"
	return figure.New(diagram).Title(title)
}

// summary is the diagram in plain text.
func (w *Workspace) summary(tiles []figure.Tile, tracts []tractRecord) string {
	parts := lists.Map(tiles, func(tile figure.Tile) string { return tileFigure(tile).String() })
	for _, t := range tracts {
		parts = append(parts, fmt.Sprintf("tract to %s from %s", w.layers[t.To].Name, w.layers[t.From].Name))
	}
	return strings.Join(parts, "\n")
}
