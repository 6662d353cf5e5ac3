package experiment_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func Example() {
	original := pattern.AllOn(10, 10)
	results := experiment.Vary("noise", 0, 0.5, 1).Repeats(200).Seed(1).Run(func(t experiment.Trial) {
		t.Record("flipped", pattern.Hamming(original, original.Noisy(t.Number("noise"), t.Seed)))
	})
	fmt.Println(results.Highest())
	fmt.Printf("%.0f\n", results.Where("noise", 0.5).Mean())
	// Output:
	// Highest flipped: 100 at noise = 1.
	// 50
}

func ExampleTrial_At() {
	results := experiment.Repeats(3).Seed(1).Run(func(t experiment.Trial) {
		left := pattern.AllOn(10, 10)
		for step := range 3 {
			t.At("step", step).Record("units on", left.Count())
			left = left.Partial(0.5, t.Seed+step)
		}
	})
	fmt.Println(results.Curve())
	// Output: [0 1 2] [100 50 25]
}
