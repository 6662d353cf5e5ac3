package macgregor_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/macgregor"
)

func ExampleNewNeuron() {
	run := macgregor.NewNeuron(0.05).Run(100)
	fmt.Println(run.SpikeTimes())
	fmt.Printf("%.1f mV\n", macgregor.Millivolts(run.Membrane()[3]))
	// Output:
	// [5 29 54 79]
	// -63.0 mV
}

func ExamplePair() {
	fmt.Printf("%.4f\n", macgregor.Pair(10, macgregor.LTP(0.1)))
	fmt.Printf("%.4f\n", macgregor.Pair(-10, macgregor.LTP(0.1)))
	// Output:
	// 0.0607
	// 0.0000
}

func ExampleNet_Run() {
	net := macgregor.New()
	sender, receiver := net.AddLayer("sender", 1), net.AddLayer("receiver", 1)
	net.Connect(receiver, sender, macgregor.Weight(0.05))
	sender.SetInput(0.03)
	run := net.Run(100, macgregor.Spikes(sender), macgregor.Spikes(receiver))
	fmt.Println(run.SpikeTimes(sender, 0), run.SpikeTimes(receiver, 0))
	// Output: [11 55 99] [18 62]
}
