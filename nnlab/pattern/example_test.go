package pattern_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleDraw() {
	p := pattern.Draw(`
		###
		.#.`)
	fmt.Println(p.Rows(), p.Columns(), p.Signs())
	// Output: 2 3 [1 1 1 -1 1 -1]
}

func ExampleOf() {
	fmt.Println(pattern.Of(1, -1, 1))
	// Output: #.#
}

func ExamplePattern_TopRowsOff() {
	fmt.Println(pattern.AllOn(3, 4).TopRowsOff(1))
	// Output:
	// ....
	// ####
	// ####
}

func ExamplePattern_Partial() {
	fmt.Println(pattern.AllOn(10, 10).Partial(0.1).Count())
	// Output: 90
}

func ExampleOverlap() {
	a, b := pattern.Draw("##.."), pattern.Draw("###.")
	fmt.Println(pattern.Hamming(a, b), pattern.Overlap(a, b))
	// Output: 1 0.5
}

func ExampleMixture() {
	fmt.Println(pattern.Mixture(pattern.Draw("##.."), pattern.Draw("#.#."), pattern.Draw(".#.#")))
	// Output: ##..
}

func ExampleSimilarities() {
	s := pattern.Similarities(pattern.Draw("##.."), pattern.Draw("###."), pattern.Draw("..##"))
	fmt.Println(s.Overlaps[0], s.Means())
	// Output: [1 0.5 -1] [-0.25 0 -0.75]
}

func ExampleGrid() {
	p := pattern.Draw("#..", "##.")
	fmt.Println(pattern.Grid([]pattern.Pattern{p, p.Inverse()}).ColumnNames("p", "inverse"))
	// Output:
	// p    inverse
	// #..  .##
	// ##.  ..#
}

func ExampleShades() {
	fmt.Println(pattern.Shades(1, 4, []float64{-1, -0.2, 0.2, 1}))
	// Output: ..##
}
