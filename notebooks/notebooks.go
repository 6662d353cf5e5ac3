// Package notebooks holds the course.
package notebooks

import "embed"

// Student holds the notebooks that students work in.
//
//go:embed *.ipynb
var Student embed.FS

// Solutions holds the folder of model answers. In the student edition it is empty.
var Solutions embed.FS
