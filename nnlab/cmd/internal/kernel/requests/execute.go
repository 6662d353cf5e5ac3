// Package requests answers a notebook in Jupyter's terms, for the local kernel and the browser's alike.
package requests

import (
	"encoding/json"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
)

// Notebook is what a kernel remembers of its notebook. Its zero value is ready.
type Notebook struct {
	cells.Session
	count int
}

// Request is a message from the notebook, and the way to send outputs back.
type Request struct {
	Content, Metadata []byte
	Publish           func(kind string, content []byte)
}

// Details is what JupyterLab tells of the notebook, in the metadata of a request to execute.
type Details struct {
	ID      string   `json:"cellId"`
	Deleted []string `json:"deletedCells"`
}

// Reply is the content of the answer to a request.
type Reply = map[string]any

// Machine runs one cell.
type Machine interface {
	cells.Machine
	// RunForeign runs a cell that is not Go, such as one under %%bash.
	RunForeign(cell string) error
}

// Execute runs the request's cell, on a machine that writes to the area under that cell.
func (n *Notebook) Execute(r Request, machineFor func(*output.Area) Machine) Reply {
	var asked struct{ Code string }
	var details Details
	_ = json.Unmarshal(r.Content, &asked) // with no code, there is nothing to do
	_ = json.Unmarshal(r.Metadata, &details)
	if strings.TrimSpace(asked.Code) == "" {
		return Reply{"status": "ok", "execution_count": n.count}
	}
	n.count++
	r.Publish("execute_input", output.JSON(Reply{"code": asked.Code, "execution_count": n.count}))
	for _, id := range details.Deleted {
		n.Deleted(id)
	}

	area := output.New(func(kind string, content []byte) { r.Publish(kind, ipynb.Stamped(content, asked.Code)) })
	machine := machineFor(area)
	var report cells.Report
	if cells.IsGo(asked.Code) {
		report = n.Run(cells.Read(details.ID, n.count, asked.Code), machine)
	} else if err := machine.RunForeign(asked.Code); err != nil {
		report.Error = strings.Split(err.Error(), "\n")
	}
	area.Close(report.Notes...)

	if report.Error == nil {
		return Reply{"status": "ok", "execution_count": n.count, "user_expressions": struct{}{}}
	}
	failure := Reply{"ename": "Error", "evalue": strings.Join(report.Error, "\n"), "traceback": report.Error}
	report.Error[0] = "\x1b[1m" + report.Error[0] + "\x1b[0m" // in bold
	r.Publish(ipynb.Error, output.JSON(failure))
	failure["status"], failure["execution_count"] = "error", n.count
	return failure
}

// NewsOfCrash is the note for the first cell after a kernel has died. It names what was declared, if that is known.
func NewsOfCrash(names string) string {
	lost := "all that the cells had made"
	if names != "" {
		lost += " (" + names + ")"
	}
	return "The kernel stopped and was started again, so it has forgotten " + lost +
		". What you typed is safe. To go on, choose Run ▸ Run All Above Selected Cell."
}
