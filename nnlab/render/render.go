// Package render draws figures.
package render

import (
	"errors"
	"html"

	"github.com/nnlab-go/course/nnlab/figure"
)

// HTML returns f as a fragment of a page.
func HTML(f figure.Figure) (string, error) {
	return "<pre>" + html.EscapeString(f.String()) + "</pre>", f.Check()
}

// Save writes f to a file.
func Save(figure.Figure, string) error { return errors.ErrUnsupported }
