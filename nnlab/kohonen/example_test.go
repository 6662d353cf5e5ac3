package kohonen_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/kohonen"
)

func ExampleTrain() {
	run := kohonen.Train(kohonen.Line(), kohonen.Config{Width: 10, Height: 1, Steps: 2000, Seed: 1})
	fmt.Printf("ordered: %v, quantisation error: %.2f\n", run.IsOrdered(), run.QuantizationError())
	// Output: ordered: true, quantisation error: 0.03
}

func ExampleMap_Learn() {
	chain := kohonen.Chain(0.2, 0.5, 0.9)
	chain.Eta, chain.Sigma = 0.5, 1
	winner := chain.Learn(0.6)
	fmt.Printf("%d %.2f\n", winner, chain.Weights())
	// Output: 1 [[0.32] [0.55] [0.81]]
}

func ExampleData_Where() {
	triangle := kohonen.Square().Where(func(x []float64) bool { return x[1] < x[0] })
	fmt.Printf("%.1f\n", float64(triangle.Len())/float64(kohonen.Square().Len()))
	// Output: 0.5
}
