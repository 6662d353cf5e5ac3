// First is the browser's program for the kernel and for drawing. A student waits for it,
// so it is built with the tag nnlab_drawing, which leaves out the jobs that read and write files.
package main

import (
	"fmt"
	"os"

	"github.com/nnlab-go/course/nnlab/cmd/internal/lite/kernel"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	_ "github.com/nnlab-go/course/nnlab/internal/jobs" // which links them
	"github.com/nnlab-go/course/nnlab/render"
)

func main() {
	serve := draw
	if os.Args[1] == "kernel" {
		serve = kernel.Serve
	}
	fmt.Fprintln(os.Stderr, serve())
	os.Exit(1)
}

// draw begins with a figure that nobody sees. The first takes three times as long as later ones,
// since the fonts must be read and the browser must compile the code.
func draw() error {
	names := []string{"one", "two"}
	film := figure.Film(figure.Bars(names, []int{1, 2}).Title("first"), figure.Bars(names, []int{2, 1}).Title("second"))
	if _, err := render.LiveHTML(film.Figure()); err != nil {
		return err
	}
	return backend.ServePage()
}
