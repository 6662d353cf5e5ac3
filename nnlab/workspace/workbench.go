package workspace

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Workbench returns a copy of the workspace to work on with the mouse or the
// keyboard: nnlab.Show(ws.Workbench()). It writes down what you do as Go code, and
// ws itself stays as it is. Any patterns start on its shelf. Where no script can
// run, as on paper, it is the workspace's ordinary figure.
func (w *Workspace) Workbench(shelf ...pattern.Pattern) figure.Figure {
	handover.UnlessFits(w.Size())
	mistake.UnlessWithin("the number of patterns for the shelf", len(shelf), 0, handover.MaxDrawings)
	var file bytes.Buffer
	mistake.Check(w.Write(&file))
	if file.Len() > handover.MaxBytes {
		mistake.Panicf("the weights take %.1f MB, but a notebook has room for %.1f: use smaller layers, or insert the tracts on the workbench",
			float64(file.Len())/1e6, handover.MaxBytes/1e6)
	}
	start := handover.Start{ID: strconv.FormatUint(rand.Uint64(), 36), Name: cell.Receiver("Workbench"), Workspace: file.Bytes()}
	for _, p := range shelf {
		mistake.UnlessWithin("the number of units of a pattern for the shelf", p.Len(), 1, handover.MaxNodes)
		start.Shelf = append(start.Shelf, handover.Drawing{Name: p.Name(), Rows: p.String()})
	}
	f := w.Figure()
	f.Widget = &figure.Widget{Name: "workbench", Data: mistake.Must(json.Marshal(start)), Needs: []string{"workbench", handover.Engine}}
	return f
}
