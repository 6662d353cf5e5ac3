package backprop

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Figure shows the weights and biases onto each layer.
func (n *Net) Figure() figure.Figure {
	if len(n.tracts) == 0 {
		return figure.Say(fmt.Sprintf("A backprop net with no tracts yet (layers: %d).", len(n.layers)))
	}
	names := map[*Layer][]string{}
	for _, l := range n.layers {
		names[l] = l.unitNames()
	}
	return n.weightMaps(names).Caption(fmt.Sprintf("%s Seed %d.", n.summary(), n.seed))
}

func (n *Net) summary() string {
	sizes := lists.Map(upstreamOf(n.layers...), func(l *Layer) string { return strconv.Itoa(l.Len()) })
	return fmt.Sprintf("Layers of %s units, with %d weights and biases.", strings.Join(sizes, "–"), n.weightCount())
}

func (n *Net) weightMaps(names map[*Layer][]string) figure.Figure {
	return panels(1, lists.Map(n.order, func(l *Layer) figure.Figure {
		rows, senders := make([][]float64, l.Len()), []string{}
		for _, t := range l.in {
			senders = append(senders, names[t.from]...)
			for to, weights := range t.Weights() {
				rows[to] = append(rows[to], weights...)
			}
		}
		for to := range rows {
			rows[to] = append(rows[to], l.Bias(to))
		}
		f := figure.Weights(figure.Rows(rows)).XLabel("from").YLabel("to").Title(fmt.Sprintf("Weights onto the %s layer", l.name))
		if field := f.Content.(figure.Chart).Field; field.Rows*field.Cols < len(rows)*len(rows[0]) {
			return f // averaged in blocks, which have no names
		}
		return f.RowNames(names[l]...).ColumnNames(append(senders, "bias")...)
	}))
}

// Figure shows the weights, with a row for each receiver.
func (t *Tract) Figure() figure.Figure {
	return figure.Weights(t.weights).Title(fmt.Sprintf("To %s from %s", t.to.name, t.from.name))
}

// Figure shows the activations.
func (l *Layer) Figure() figure.Figure {
	return figure.HeatMap([][]float64{l.Activations()}).RowNames(l.name).XLabel("unit").ColorLabel("activation")
}

// Figure shows the learning curves, above the last errors.
func (r Run) Figure() figure.Figure {
	return figure.Stack(r.curves(), r.Errors()).Caption(strings.Join(r.notes(), " "))
}

func (r Run) String() string { return r.Errors().Noted(r.notes()...).String() }

// With more outputs than this, figures put them together.
const mostPanels = 6

// Curves shows the error of each output at each checkpoint, in original units.
// Dashed lines are the baseline: always predicting the mean of the training cases.
func (r Run) Curves() figure.Figure { return r.curves().Caption(strings.Join(r.notes(), " ")) }

func (r Run) curves() figure.Figure {
	r.last() // stops if there is no run
	outputs := r.Cases.Outputs
	if outputs.Len() > mostPanels {
		return r.curve(rms).Title("All outputs").YLabel("scaled error (RMSE)")
	}
	return panels(3, lists.Map(outputs.Names, func(name string) figure.Figure {
		j := r.output(name)
		return r.curve(func(errors []float64) float64 { return errors[j] * outputs.Factors[j] }).Title(name).YLabel("error (RMSE)")
	}))
}

func (r Run) curve(size func(errors []float64) float64) figure.Figure {
	chart, epochs := figure.Chart{X: figure.Axis{Label: "epoch"}}, r.epochs()
	for i, set := range r.sets() {
		chart.Series = append(chart.Series,
			figure.Series{Name: set.name, Color: i + 1, X: epochs,
				Y: lists.Map(r.Checkpoints, func(c Checkpoint) float64 { return size(set.of(c.Errors)) })},
			baseline(set.name+" baseline", i+1, slices.Max(epochs), size(set.of(r.Baseline))))
	}
	return figure.New(chart)
}

func baseline(name string, color int, lastEpoch, height float64) figure.Series {
	return figure.Series{Name: name, Color: color, Style: figure.StyleDashed, X: []float64{0, max(1, lastEpoch)}, Y: []float64{height, height}}
}

func (r Run) epochs() []float64 {
	return lists.Map(r.Checkpoints, func(c Checkpoint) float64 { return float64(c.Epoch) })
}

// Scatter shows the predicted against the actual value of the named outputs, or
// else of the first six, in original units. A perfect net has every case on the diagonal.
func (r Run) Scatter(outputs ...string) figure.Figure {
	actual, predicted := r.Cases.Outputs, r.predictions()
	caption := fmt.Sprintf("After %d epochs. %s", r.last().Epoch, r.seedNote())
	if len(outputs) == 0 {
		outputs = actual.Names[:min(actual.Len(), mostPanels)]
		if actual.Len() > mostPanels {
			caption += " Name other outputs to see those."
		}
	}
	return panels(3, lists.Map(outputs, func(name string) figure.Figure {
		j := r.output(name)
		chart := figure.Chart{X: figure.Axis{Label: "actual"}, Y: figure.Axis{Label: "predicted"}}
		var all []float64
		for _, set := range r.sets() {
			xs, ys := column(actual.Values, actual.Len(), j, set.cases), column(predicted, actual.Len(), j, set.cases)
			chart.Series = append(chart.Series, figure.Series{Style: figure.StylePoints, Name: set.name, X: xs, Y: ys})
			all = append(all, xs...)
		}
		ends := []float64{slices.Min(all), slices.Max(all)}
		chart.Series = append(chart.Series, figure.Series{Style: figure.StyleDashed, Color: figure.Grey, X: ends, Y: ends})
		return figure.New(chart).Title(actual.Names[j])
	})).Caption(caption)
}

// Weights shows the weights and biases, labelled with the variables' names.
func (r Run) Weights() figure.Figure {
	net := r.Net()
	return net.weightMaps(r.unitNames(net)).Caption(fmt.Sprintf("After %d epochs. The weights act on scaled values. %s", r.last().Epoch, r.seedNote()))
}

// Figure shows a learning curve for each rate, over all outputs.
func (runs Runs) Figure() figure.Figure {
	if len(runs) == 0 {
		return Run{}.Figure()
	}
	var notes []string
	for _, r := range runs {
		if r.Stopped != Finished {
			notes = append(notes, fmt.Sprintf("η = %.12g: %s.", r.Eta(), r.Stopped))
		}
	}
	notes = append(notes, runs[0].setUp("as shown")...)
	return panels(2, lists.Map(runs[0].sets(), runs.curves)).Caption(strings.Join(notes, " "))
}

func (runs Runs) curves(set caseSet) figure.Figure {
	chart := figure.Chart{X: figure.Axis{Label: "epoch"}, Y: figure.Axis{Label: "scaled error (RMSE)"}}
	lastEpoch := 0
	for _, r := range runs {
		errors := lists.Map(r.Checkpoints, func(c Checkpoint) float64 { return rms(set.of(c.Errors)) })
		chart.Series = append(chart.Series, figure.Series{Name: fmt.Sprintf("η = %.12g", r.Eta()), X: r.epochs(), Y: errors})
		lastEpoch = max(lastEpoch, r.last().Epoch)
	}
	chart.Series = append(chart.Series, baseline("baseline", figure.Grey, float64(lastEpoch), rms(set.of(runs[0].Baseline))))
	return figure.New(chart).Title(set.name + " cases")
}

func panels(columns int, figures []figure.Figure) figure.Figure {
	if len(figures) == 1 {
		return figures[0]
	}
	if len(figures) == 4 {
		columns = min(columns, 2)
	}
	return figure.New(figure.Panels{Figures: figures, Columns: min(columns, len(figures))})
}

// notes says what went wrong, and then how the run was set up.
func (r Run) notes() []string {
	notes := r.setUp(fmt.Sprintf("%.12g", r.Eta()))
	if trouble := r.Trouble(); trouble != "" {
		return append([]string{trouble}, notes...)
	}
	return notes
}

// setUp is what a reader needs to judge and repeat the run. It has every setting,
// since one that was left out, or 0, may have been filled in.
func (r Run) setUp(eta string) []string {
	net := r.Net()
	notes := []string{net.summary(),
		fmt.Sprintf("Rule %s, Eta %s, Momentum %.12g, Epochs %d, Tests %d.", net.Rule, eta, net.Momentum, r.Schedule.Epochs, r.Schedule.Tests)}
	if net.FixedBiases {
		notes = append(notes, "The biases are fixed.")
	}
	if r.Cases.Unscaled {
		notes = append(notes, "The values are unscaled.")
	}
	if r.Cases.InOrder {
		notes = append(notes, "The cases are in order.")
	}
	switch {
	case len(r.Training) == 0:
		notes = append(notes, fmt.Sprintf("Tested on %s of another task.", words.Count(len(r.Test), "case")))
	case r.Schedule.AllCases:
		notes = append(notes, fmt.Sprintf("AllCases: %d training and no test cases.", len(r.Training)))
	default:
		notes = append(notes, fmt.Sprintf("%d training and %d test cases.", len(r.Training), len(r.Test)))
	}
	if len(r.Test) == 1 && len(r.Training) > 0 {
		notes = append(notes, "One test case says little: to learn a truth table, set AllCases: true.")
	}
	return slices.Concat(notes, r.Cases.Notes, []string{r.seedNote()})
}

func (r Run) seedNote() string { return fmt.Sprintf("Seed %d.", r.Seed()) }

// Trouble says in words if the net diverged, was interrupted, had targets beyond its
// scale, or ended worse than the baseline on its own training cases. Otherwise it is empty.
func (r Run) Trouble() string {
	const margin = 1.05
	last := r.last()
	best := slices.Min(lists.Map(r.Checkpoints, func(c Checkpoint) float64 { return rms(c.Training) }))
	switch now := rms(last.Training); {
	case r.Stopped == Diverged:
		return fmt.Sprintf("The net diverged between epochs %d and %d: its error grew without bound. It is back at epoch %d. Try a lower Eta than %v.",
			last.Epoch, r.divergedBy, last.Epoch, r.Eta())
	case r.Stopped == Interrupted:
		return fmt.Sprintf("Interrupted in epoch %d.", last.Epoch)
	case last.state.Rule.isLogistic() && outOfReach(r.Cases) != "":
		return fmt.Sprintf("The %s, the range of its first training. For a wider range, start a new net on Unscaled tasks whose outputs you have scaled alike.", outOfReach(r.Cases))
	case len(r.Training) == 0 || now <= margin*rms(r.Baseline.Training) || now < 0.01 || last.Epoch == 0:
		return ""
	case last.state.Rule == Threshold:
		return "The perceptron still makes mistakes: perhaps no straight line separates these cases."
	case now > margin*best || r.Eta()/(1-last.state.Momentum) >= 5:
		return "The net diverged from the targets: its steps are so large that it does worse than the baseline on its own training cases. Try a lower Eta."
	}
	return "The net is still worse than the baseline on its training cases. Try more epochs or another Eta."
}
