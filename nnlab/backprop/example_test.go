package backprop_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
)

func ExampleNet() {
	net := backprop.New(1)
	net.Eta = 1
	input, output := net.AddLayer("input", 2), net.AddLayer("output", 1)
	tract := net.Connect(output, input)
	tract.SetWeights([][]float64{{0, 0}})
	output.SetBiases(0)

	input.SetActivations(1, 0.5)
	output.SetTargets(1)
	net.Upsweep()
	net.Downsweep()
	fmt.Println(output.Activations(), tract.Weights())
	// Output: [0.5] [[0.125 0.0625]]
}

func ExampleTrain() {
	xor := dataset.FromRows([]string{"a", "b", "xor"}, [][]int{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}})
	run := backprop.Train(xor.Inputs("a", "b").Outputs("xor"),
		backprop.Config{Hidden: 4, Eta: 0.5, Momentum: 0.9, Epochs: 2000, AllCases: true, Seed: 1})
	fmt.Printf("%s: %.1f %.1f\n", run.Stopped, run.Predict(1, 0), run.Predict(1, 1))
	// Output: finished: [1.0] [0.0]
}
