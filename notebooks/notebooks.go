// Package notebooks holds the course. The notebooks in solutions are the source;
// the student copies beside this file are generated from them.
package notebooks

import "embed"

//go:generate go run ../nnlab/internal/ipynb/generate solutions .

// Files holds *.ipynb and solutions/*.ipynb.
//
//go:embed [^._]*
var Files embed.FS
