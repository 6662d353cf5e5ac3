package notebooks

import "embed"

// The solutions are the source, and the student copies are generated from them.
// The student edition leaves out this file with the folder.
//
//go:generate go tool nnlab handout solutions -o .

//go:embed solutions/*.ipynb
var solutions embed.FS

func init() { Solutions = solutions }
