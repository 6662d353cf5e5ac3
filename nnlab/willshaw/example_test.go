package willshaw_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

func Example() {
	net := willshaw.New(5, 4)
	net.Learn(pattern.Draw("10110"), pattern.Draw("1001"))
	fmt.Println(net.Weights())
	fmt.Println(net.Retrieve(pattern.Draw("10000")).Figure())
	// Output:
	// [[1 0 0 1] [0 0 0 0] [1 0 0 1] [1 0 0 1] [0 0 0 0]]
	// cue: 10000
	// sums: 1 0 0 1
	// output: 1001
	// An output is on if its sum reaches 1.
}

func ExampleInSeries() {
	first, second := willshaw.New(3, 2), willshaw.New(2, 3)
	first.Learn(pattern.Draw("110"), pattern.Draw("01"))
	series := willshaw.InSeries(first, second)
	series.Learn(pattern.Draw("110"), pattern.Draw("101"))
	fmt.Println(series.Output(pattern.Draw("100")))
	// Output: #.#
}

func ExampleLoad() {
	load := willshaw.Load{Inputs: 256, Outputs: 256, ActiveInputs: 8, ActiveOutputs: 8, Pairs: 710}
	fmt.Printf("%.2f of the weights are 1, and a retrieval has %.1f false 1s\n", load.Filled(), load.FalseOnes())
	fmt.Printf("simulated: %.2f\n", load.Simulate(1).Filled)
	// Output:
	// 0.50 of the weights are 1, and a retrieval has 1.5 false 1s
	// simulated: 0.50
}
