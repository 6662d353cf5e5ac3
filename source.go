// Package course holds nnlab's own source code. Notebook cells are compiled
// against it, so the nnlab program must carry it. Nothing else imports this package.
package course

import "embed"

// Source is the module, less its notebooks and docs.
//
//go:embed LICENSE go.mod go.sum .tools/gopls.mod .tools/gopls.sum
//go:embed data images nnlab
var Source embed.FS
