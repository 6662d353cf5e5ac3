package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
)

// Execute runs code as a cell and returns its outputs, which include its error
// if it fails. When ctx ends, the cell is interrupted and ctx's cause is returned.
func (k *Kernel) Execute(ctx context.Context, code string) ([]ipynb.Output, error) {
	return k.ExecuteCell(ctx, "", code)
}

// ExecuteCell is Execute for the notebook's cell of this id, whose earlier run it replaces.
func (k *Kernel) ExecuteCell(ctx context.Context, cellID, code string) ([]ipynb.Output, error) {
	asked := request("execute_request", map[string]any{"code": code, "silent": false, "store_history": true, "allow_stdin": false})
	asked.metadata = output.JSON(requests.Details{ID: cellID})
	if err := k.send(shell, asked); err != nil {
		return nil, err
	}
	id := headerOf(asked.header).ID
	k.count++
	area := outputArea{outputs: []ipynb.Output{}, displays: map[string]int{}}
	interrupt, again := ctx.Done(), (<-chan time.Time)(nil)
	var cause error
	for {
		select {
		case m := <-k.published:
			if headerOf(m.parent).ID != id {
				continue
			}
			if idle, err := area.add(m); idle || err != nil {
				return area.outputs, cmp.Or(cause, err)
			}
			continue
		case <-k.alive.Done():
			return area.outputs, context.Cause(k.alive)
		case <-interrupt:
		case <-again:
		}
		// A kernel ignores an interrupt that overtakes its cell, so repeat it.
		cause, interrupt, again = context.Cause(ctx), nil, time.After(250*time.Millisecond)
		if err := k.interrupt(); err != nil {
			return area.outputs, cause
		}
	}
}

// An outputArea gathers a cell's outputs as a notebook would show them.
type outputArea struct {
	outputs  []ipynb.Output
	displays map[string]int // the positions of those that can be updated
}

func (a *outputArea) add(m message) (idle bool, err error) {
	var content struct {
		ipynb.Output
		State     string `json:"execution_state"`
		Transient struct {
			ID string `json:"display_id"`
		}
	}
	if err := json.Unmarshal(m.content, &content); err != nil {
		return false, err
	}
	output, last := content.Output, len(a.outputs)-1
	output.Type = m.kind()
	switch output.Type {
	case ipynb.Stream:
		if last >= 0 && a.outputs[last].Name == output.Name {
			*a.outputs[last].Text += *output.Text
			break
		}
		fallthrough
	case ipynb.Error:
		a.outputs = append(a.outputs, output)
	case ipynb.Display:
		a.displays[content.Transient.ID] = last + 1
		a.outputs = append(a.outputs, output)
	case "update_display_data":
		if at, found := a.displays[content.Transient.ID]; found {
			a.outputs[at].Data, a.outputs[at].Metadata = output.Data, output.Metadata
		}
	}
	return content.State == "idle", nil
}
