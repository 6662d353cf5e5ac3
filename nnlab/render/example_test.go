package render_test

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render"
)

func ExampleSave() {
	fmt.Println(render.Save(figure.Lines([]int{1, 2}, []int{3, 4}), "recall.jpg"))
	// Output: cannot save "recall.jpg": the name must end in .png, .svg, .pdf, .html or .gif
}

func ExamplePlot() {
	p, err := render.Plot(figure.Lines([]int{0, 10}, []int{3, 4}).Title("Recall"))
	fmt.Println(p.Title.Text, p.X.Min, p.X.Max, err)
	// Output: Recall 0 10 <nil>
}
