// Package lite is the browser edition's own code: a kernel for JupyterLite, and the page round it.
//
//	scripts/page      the extension: files, workers, the kernel's messages, and the student's work
//	scripts/process   a worker that runs a Go program
//	scripts/typeset   a worker that runs pandoc or typst
//	scripts/offline   the service worker
//	wasm              the nnlab program as it runs there: a small one that is fetched first, and the full one
//	kernel            builds and runs cells
//	library           the packages that cells can import, and their names and docs
//
// Package publish makes a site of all this.
package lite

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
)

//go:embed scripts
var scripts embed.FS

// Script returns the scripts of one of those folders, joined in one scope in the order of their names, with its style sheets and any others.
func Script(folder string, styles ...string) []byte {
	script := []byte("\"use strict\";\n{\n")
	script = append(script, joined(folder, ".js")...)
	if css := string(joined(folder, ".css")) + strings.Join(styles, ""); css != "" {
		quoted, _ := json.Marshal(css)
		script = fmt.Appendf(script, "document.head.append(Object.assign(document.createElement(\"style\"), { textContent: %s }));\n", quoted)
	}
	return append(script, "}\n"...)
}

func joined(folder, ending string) (all []byte) {
	names, _ := fs.Glob(scripts, "scripts/"+folder+"/*"+ending) // fails only on a bad pattern
	for _, name := range names {
		file, _ := scripts.ReadFile(name)
		all = append(all, file...)
	}
	return all
}
