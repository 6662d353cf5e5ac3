// First is the browser's program for the kernel and for drawing. A student waits for it,
// so it is built with the tag nnlab_drawing, which leaves out the jobs that read and write files.
package main

import (
	"fmt"
	"os"

	"github.com/nnlab-go/course/nnlab/cmd/internal/lite/kernel"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	_ "github.com/nnlab-go/course/nnlab/internal/jobs" // which links them
)

func main() {
	serve := backend.ServePage
	if os.Args[1] == "kernel" {
		serve = kernel.Serve
	}
	fmt.Fprintln(os.Stderr, serve())
	os.Exit(1)
}
