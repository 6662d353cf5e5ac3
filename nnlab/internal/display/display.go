// Package display sends figures to the notebook, through nnlab's kernel or stock GoNB.
package display

import (
	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/render"
)

// CheckKey is the key, in an output's metadata, of the outcome of a check.
const CheckKey = "nnlab_check"

// Send shows f under the running cell. With an id, it replaces the output that
// had that id. It returns once the output has arrived, so that nothing
// overtakes it, and it is not dropped when the cell ends.
func Send(f figure.Figure, id string) error {
	draw := render.LiveHTML
	if id != "" { // a chart that is replaced many times a second would only flicker
		draw = render.HTML
	}
	html, err := draw(f)
	if err != nil {
		return err
	}
	var metadata map[string]any
	if verdict, ok := f.Content.(figure.Verdict); ok {
		metadata = map[string]any{CheckKey: string(verdict.Outcome)}
	}
	return SendHTML(html, f.String(), id, metadata)
}

// SendHTML is Send for an output that is already drawn, as HTML and as plain text.
func SendHTML(html, text, id string, metadata map[string]any) error {
	output := &protocol.DisplayData{
		Data:      map[protocol.MIMEType]any{protocol.MIMETextHTML: html, protocol.MIMETextPlain: text},
		DisplayID: id, Metadata: metadata,
	}
	if cell.HasRelay() {
		return sendToRelay(output)
	}
	gonbui.SendData(output)
	gonbui.Sync()
	return gonbui.Error()
}
