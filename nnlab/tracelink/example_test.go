package tracelink_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/tracelink"
)

func ExampleBrain() {
	brain := tracelink.New(1)
	brain.Learn()
	fmt.Printf("weights: %.2f within the trace, %.2f to the link\n", brain.TraceStrength(0), brain.LinkStrength(0))
	fmt.Println("intact:", brain.Score(0))
	brain.Link.Lesion()
	fmt.Println("lesioned:", brain.Score(0))
	// Output:
	// weights: 0.06 within the trace, 0.40 to the link
	// intact: 1
	// lesioned: 0
}
