package delimited

import (
	"bytes"
	"errors"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// splitInParts is split on several cores. A cut inside a cell leaves a quotation
// open, so if no part fails the cuts were right.
func (d dialect) splitInParts(text []byte, count int) (*grid.Grid, error) {
	if count < 2 || d.separator == ' ' {
		return d.split(text)
	}
	parts, dialects, grids, errs := cutAtLines(text, count), make([]dialect, count), make([]*grid.Grid, count), make([]error, count)
	for i, part := range parts {
		dialects[i] = d
		d.firstLine += bytes.Count(part, []byte("\n"))
	}
	grids[0] = d.newGrid(text) // with room for the others
	parallel.For(count, func(i int) {
		if i > 0 {
			grids[i] = d.newGrid(parts[i])
		}
		errs[i] = dialects[i].addRecords(grids[i], parts[i])
	})
	for _, g := range grids[1:] {
		grids[0].Append(g)
	}
	return grids[0], errors.Join(errs...)
}

// cutAtLines cuts text into about equal parts, each at a line's end after an even
// number of quotation marks.
func cutAtLines(text []byte, count int) (parts [][]byte) {
	for ; count > 1; count-- {
		end := len(text) / count
		for quotes := bytes.Count(text[:end], []byte(`"`)); end < len(text) && (quotes%2 == 1 || end == 0 || text[end-1] != '\n'); end++ {
			if text[end] == '"' {
				quotes++
			}
		}
		parts, text = append(parts, text[:end:end]), text[end:]
	}
	return append(parts, text)
}
