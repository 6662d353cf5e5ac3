package hopfield_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/pattern"
)

var (
	cross = pattern.Draw("#...#", ".#.#.", "..#..", ".#.#.", "#...#").Named("cross")
	tee   = pattern.Draw("#####", "..#..", "..#..", "..#..", "..#..").Named("T")
)

func ExampleStore() {
	net := hopfield.Store(hopfield.Lab, cross, tee)
	fmt.Println(net.Holds(cross, tee))
	fmt.Println(net.Recall(tee.TopRowsOff(1), hopfield.Seed(1)).Ended())
	// Output:
	// true
	// the stored pattern “T”
}

func ExampleNet_Run() {
	net := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}})
	fmt.Println(net.Run(pattern.Of(1, -1, 1), hopfield.PickNeurons(2, 3)).Trace())
	// Output:
	// iteration  neuron  input  output  state       picture  energy
	//         0                         (1, -1, 1)  #.#           4
	//         1       2      2       1  (1, 1, 1)   ###           0
	//         2       3     -1      -1  (1, 1, -1)  ##.          -2
	// Stopped after 2 steps at a fixed point.
}

func ExampleNet_Test() {
	patterns := []pattern.Pattern{cross, tee}
	net := hopfield.Store(hopfield.Lab, patterns...)
	fmt.Println(net.Test(patterns, hopfield.Noise(0.1), hopfield.Repeats(10), hopfield.Seed(1)))
	// Output: 20 of 20 cues came back. Seed 1.
}

func ExampleNet_Unlearn() {
	net := hopfield.Store(hopfield.Lab, cross, tee)
	net.Unlearn(tee)
	fmt.Println(net.IsStable(cross), net.IsStable(tee))
	// Output: true false
}

func ExampleNet_Lesioned() {
	net := hopfield.Store(hopfield.Griffioen, cross)
	fmt.Println(net.Lesioned(0.3, hopfield.Seed(1)).IsStable(cross), net.Lesioned(1).IsStable(cross))
	// Output: true false
}

func ExampleClamp() {
	net := hopfield.Store(hopfield.Lab, cross)
	topRow := cross.Block(0, 0, 1, 5)
	fmt.Println(net.Recall(cross.TopRowsOff(1), hopfield.Clamp(topRow...)).Ended())
	// Output: nearest to “cross”, 2 units away
}

func ExampleAttention() {
	patterns := [][]float64{{1, 0}, {0, 1}}
	fmt.Printf("%.2f\n", hopfield.Attention(patterns, []float64{1, 0.5}, 2))
	// Output: [0.73 0.27]
}
