package calm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// mostLines is the most lines that colours tell apart.
const mostLines = 8

// Figure draws the weights of each tract.
func (n *Net) Figure() figure.Figure {
	if len(n.made().tracts) == 0 {
		return figure.Say("It has no tracts yet.").Title("CALM net")
	}
	panels := figure.Panels{Columns: 2}
	for _, t := range n.tracts {
		panels.Figures = append(panels.Figures, figure.HeatMap(t.Weights()).ColorRange(0, n.MaxWeight).ColorLabel("weight").
			XLabel("from node of "+n.layers[t.from].name).YLabel("to R node of "+n.layers[t.to].name))
	}
	return figure.New(panels).Title("Weights of the CALM net").Caption(fmt.Sprintf("Seed %d.", n.seed))
}

func (o Outcome) String() string {
	if o.Winner == NoWinner {
		return fmt.Sprintf("No winner; mean E %.2f.", o.MeanE)
	}
	return fmt.Sprintf("R%d wins from iteration %d; mean E %.2f.", o.Winner, o.Settled, o.MeanE)
}

// Figure plays the competition, with a bar for each node. On paper it draws the R
// nodes, the V nodes, and the A and E nodes against time.
func (c Course) Figure() figure.Figure {
	still := c.still()
	if len(c.E) > figure.MaxSteps || len(c.E)*(2*len(c.R)+2) > figure.MaxChanges {
		return still
	}
	player := figure.Film(lists.Make(len(c.E), c.barsAt)...)
	for t := range c.E {
		player.Steps[t].Facts = []string{fmt.Sprintf("%.2f", c.A[t]), fmt.Sprintf("%.2f", c.E[t])}
	}
	for _, chart := range c.charts() {
		player.Views = append(player.Views, chart.Size(290, 230))
	}
	player.AtEnd, player.Unit, player.Facts, player.Still = true, "iteration", []string{"A", "E"}, still.Caption("")
	return figure.New(player).Caption(c.String())
}

func (c Course) still() figure.Figure {
	return figure.New(figure.Panels{Figures: c.charts(), Columns: 3}).Caption(c.String())
}

func (c Course) barsAt(t int) figure.Figure {
	var names []string
	var heights []float64
	for i, node := range slices.Concat(c.R, c.V) {
		kind := []string{"R", "V"}[i/len(c.R)]
		names = append(names, fmt.Sprint(kind, i%len(c.R)))
		heights = append(heights, node[t])
	}
	f := figure.Bars(append(names, "A", "E"), append(heights, c.A[t], c.E[t])).YRange(0, 1).YLabel("activation").Size(870, 170)
	f.Content.(figure.Chart).Series[0].Color = figure.Grey
	return f
}

func (c Course) charts() []figure.Figure {
	if len(c.E) == 0 {
		mistake.Panicf("the pattern has not been presented yet")
	}
	times := count(0, len(c.E))
	arousal := figure.Chart{Series: []figure.Series{{Name: "A", X: times, Y: c.A, Color: 5}, {Name: "E", X: times, Y: c.E, Color: 7}}}
	charts := []figure.Figure{nodesChart("R", times, c.R), nodesChart("V", times, c.V), figure.New(arousal).YRange(0, 1).YLabel("A and E")}
	return lists.Map(charts, func(chart figure.Figure) figure.Figure { return chart.XLabel("iteration") })
}

func nodesChart(kind string, times []float64, nodes [][]float64) figure.Figure {
	if len(nodes) > mostLines {
		return figure.HeatMap(nodes).ColorRange(0, 1).YLabel(kind + " node")
	}
	names := lists.Make(len(nodes), func(i int) string { return fmt.Sprint(kind, i) })
	return figure.Lines(times, nodes...).Legend(names...).YRange(0, 1).YLabel(kind + " nodes")
}

func count(first, length int) []float64 {
	return lists.Make(length, func(i int) float64 { return float64(first + i) })
}

// Figure draws the course in each module.
func (p Presentation) Figure() figure.Figure {
	if len(p.Modules) <= 1 {
		return p.Course.Figure().Title(p.Pattern.Name()).Caption(fmt.Sprintf("%v Seed %d.", p.Outcome, p.Seed))
	}
	modules := lists.Map(p.Modules, func(c Course) figure.Showable { return c.still().Title("Module " + c.Name) })
	return figure.Stack(modules...).Title(p.Pattern.Name()).Caption(fmt.Sprintf("Seed %d.", p.Seed))
}

// Named gives the presentation a title in figures, in place of its pattern's name.
func (p Presentation) Named(name string) Presentation {
	p.Pattern = p.Pattern.Named(name)
	return p
}

// Compare draws up to four presentations side by side, on the same axes.
func Compare(presentations ...Presentation) figure.Figure {
	columns := len(presentations)
	mistake.UnlessWithin("the number of presentations to compare", columns, 1, 4)
	charts := make([]figure.Figure, 3*columns)
	for j, p := range presentations {
		own := p.charts()
		own[0] = own[0].Title(cmp.Or(p.Pattern.Name(), fmt.Sprint("presentation ", j+1)))
		own[2] = own[2].Caption(fmt.Sprintf("%v Seed %d.", p.Outcome, p.Seed))
		for i, chart := range own {
			charts[i*columns+j] = chart
		}
	}
	return figure.New(figure.Panels{Figures: charts, Columns: columns}).Size(min(400*float64(columns), 900), 720)
}

// Figure lists the winner of each pattern, and draws how the competition changed from pass to pass.
func (t Training) Figure() figure.Figure {
	names := pattern.Names(t.Patterns)
	table := figure.Table{Header: []string{"name", "pattern", "winner in the first pass", "in the last"}}
	for i, o := range t.last()[:min(len(names), figure.MaxRows)] {
		table.Rows = append(table.Rows, []any{names[i], t.Patterns[i].Named("").Tile(), winnerName(t.Passes[0][i].Winner), winnerName(o.Winner)})
	}
	return figure.Stack(figure.New(table), figure.Row(
		t.curves(func(o Outcome) float64 { return float64(o.Settled) }).YLabel("iterations until one winner"),
		t.curves(func(o Outcome) float64 { return o.MeanE }).YLabel("mean E"),
	)).Caption(fmt.Sprintf("Seed %d.", t.Seed))
}

func winnerName(winner int) string {
	if winner == NoWinner {
		return "none"
	}
	return fmt.Sprint("R", winner)
}

// curves draws a measure against the pass, for each pattern or, of many, their mean.
func (t Training) curves(measure func(Outcome) float64) figure.Figure {
	names := pattern.Names(t.Patterns)
	if len(names) > mostLines {
		names = []string{"mean of all patterns"}
	}
	lines := lists.Make(len(names), func(int) []float64 { return make([]float64, len(t.Passes)) })
	for pass, outcomes := range t.Passes {
		for i, o := range outcomes {
			lines[i%len(lines)][pass] += measure(o) * float64(len(lines)) / float64(len(outcomes))
		}
	}
	return figure.Lines(count(1, len(t.Passes)), lines...).Legend(names...).XLabel("pass").YRange(0, 1.1*slices.Max(slices.Concat(lines...)))
}

// Table has a row for each presentation, to be saved or filtered.
func (t Training) Table() dataset.Table {
	names := pattern.Names(t.Patterns)
	var rows [][]any
	for pass, outcomes := range t.Passes {
		for i, o := range outcomes {
			rows = append(rows, []any{pass + 1, names[i], winnerName(o.Winner), o.Settled, o.MeanE})
		}
	}
	return dataset.FromRows([]string{"pass", "pattern", "winner", "settled", "mean_e"}, rows).
		Noted(params.Sentence(t.params), fmt.Sprintf("Seed %d.", t.Seed))
}
