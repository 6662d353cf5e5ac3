package ipynb

import "encoding/json"

// workbenchKey is the key, in a cell's metadata, under which the workbench's script store.js saves.
const workbenchKey = "nnlab_workbench"

// BenchWork is one stretch of work on a workbench of a cell.
type BenchWork struct {
	Output  string          `json:"output"` // names the workbench
	Start   json.RawMessage `json:"start"`
	Actions json.RawMessage `json:"actions"`
	Time    float64         `json:"time"`
	Picture string          `json:"picture,omitempty"` // a data URL, with two dots to a pixel
	Width   int             `json:"width,omitempty"`
	Code    string          `json:"code,omitempty"`
}

// BenchWorks returns what has been done on the cell's workbenches, the latest first.
func (c Cell) BenchWorks() (works []BenchWork) {
	saved, _ := json.Marshal(c.Metadata[workbenchKey]) // it came from JSON
	if json.Unmarshal(saved, &works) != nil {
		return nil
	}
	return works
}
