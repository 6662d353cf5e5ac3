package nnlab

import (
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Save writes anything that [Show] can show to a file. The end of the file's
// name chooses the format: .png, .svg or .pdf.
func Save(thing any, path string) {
	mistake.Must(backend.Save.Do(backend.File{Figure: figureOfAll([]any{thing}), Path: path}))
}
