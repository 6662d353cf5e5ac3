package calm_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleModule() {
	a, b := pattern.Draw("##...."), pattern.Draw("..##..")
	net := calm.Module(6, 4, 1)
	novel := net.Present(a)
	training := net.Train(20, a, b)
	familiar := net.Test(a)
	fmt.Println(training.Categories(), familiar.Settled < novel.Settled)
	// Output: 2 true
}

func ExampleNet_Connect() {
	net := calm.New(1)
	input, lower, upper := net.AddLayer("input", 4), net.AddLayer("lower", 2), net.AddLayer("upper", 2)
	net.Connect(lower, input)
	net.Connect(upper, lower)
	p := net.Present(pattern.Draw("##.."))
	fmt.Printf("%.3f %.3f\n", p.Module("lower").R[0][1], p.Module("upper").R[0][1])
	// Output: 0.545 0.000
}
