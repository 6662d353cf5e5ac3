package figure_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Outside a notebook a chart prints as words.
func ExampleLines() {
	noise, recalled := []float64{0, 0.2, 0.4}, []float64{1, 0.9, 0.3}
	fmt.Println(figure.Lines(noise, recalled).Title("Recall").XLabel("noise").YLabel("share recalled"))
	// Output:
	// Recall
	// [Chart of share recalled against noise: a line of 3 values from 0.3 to 1]
}

func ExampleFigure_With() {
	days := []int{1, 2, 4}
	fmt.Println(figure.Scatter(days, []float64{0.8, 0.5, 0.3}).With(figure.Lines(days, []float64{0.8, 0.55, 0.25})).Legend("data", "fit"))
	// Output: [Chart: data, a scatter of 3 values from 0.3 to 0.8; fit, a line of 3 values from 0.25 to 0.8]
}

func ExampleBars() {
	fmt.Println(figure.Bars([]string{"intact", "lesioned"}, []int{9, 4}))
	// Output: [Chart: bars of 2 values from 4 to 9]
}

func ExampleHistogram() {
	bins := figure.Histogram([]int{1, 2, 2, 4}).Content.(figure.Chart).Series[0]
	fmt.Println(bins.X, bins.Y)
	// Output: [1 2 3 4] [1 2 0 1]
}

func ExampleHeatMap() {
	fmt.Println(figure.HeatMap([][]float64{{1, -0.5}, {0.25, 1}}).RowNames("cat", "dog").ColumnNames("a", "b"))
	// Output:
	//         a     b
	// cat  1.00  -0.5
	// dog  0.25   1.0
}

func ExampleNetwork() {
	fmt.Println(figure.Network([][]float64{{0, 1, -2}, {1, 0, 0}, {0, 0, 0.5}}))
	// Output:
	// 3 → 1 weight -2
	// 1 ↔ 2 weight 1
	// 3 → 3 weight 0.5
}

func ExampleStack() {
	table := figure.New(figure.Table{Header: []string{"cue", "steps", "recalled"}, Rows: [][]any{{"cat", 12, true}, {"dog", 7, false}}})
	fmt.Println(figure.Stack(table, figure.Say("One of two came back.")))
	// Output:
	// cue  steps  recalled
	// cat     12  yes
	// dog      7  no
	//
	// One of two came back.
}
