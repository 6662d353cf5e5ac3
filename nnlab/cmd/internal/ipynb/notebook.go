// Package ipynb reads and writes Jupyter notebooks, and makes student copies.
package ipynb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// Notebook is a file in version 4 of Jupyter's format. Here and below, fields
// are in the order in which Jupyter writes them, which keeps diffs small.
type Notebook struct {
	Cells    []Cell         `json:"cells"`
	Metadata map[string]any `json:"metadata"`
	Major    int            `json:"nbformat"`
	Minor    int            `json:"nbformat_minor"`
}

// The types of cell.
const (
	Code     = "code"
	Markdown = "markdown"
)

// Cell is one cell. Only a code cell has a count and outputs.
type Cell struct {
	Attachments json.RawMessage `json:"attachments,omitempty"`
	Type        string          `json:"cell_type"`
	Count       json.RawMessage `json:"execution_count,omitempty"`
	ID          string          `json:"id,omitempty"`
	Metadata    map[string]any  `json:"metadata"`
	Outputs     []Output        `json:"outputs,omitzero"`
	Source      Text            `json:"source"`
}

// Clear leaves a code cell as if it had never run.
func (c *Cell) Clear() {
	if c.Type == Code {
		c.Count, c.Outputs = json.RawMessage("null"), []Output{}
		delete(c.Metadata, "execution") // timestamps
	}
}

// Text is a string, which a file may hold as a list of lines.
type Text string

// MarshalJSON writes a list of lines.
func (t Text) MarshalJSON() ([]byte, error) {
	return encode(slices.AppendSeq([]string{}, strings.Lines(string(t))))
}

// UnmarshalJSON reads a string or a list of lines.
func (t *Text) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*string)(t))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*t = Text(strings.Join(lines, ""))
	return err
}

// Read reads a notebook file.
func Read(path string) (*Notebook, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads the content of the notebook file at path.
func Parse(path string, data []byte) (*Notebook, error) {
	var nb Notebook
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	decoder.UseNumber()
	if err := decoder.Decode(&nb); err != nil {
		return nil, fmt.Errorf("%s is not a Jupyter notebook: %w", path, err)
	}
	if nb.Major != 4 {
		return nil, fmt.Errorf("%s is not a notebook in Jupyter's format 4: open it in JupyterLab and save it again", path)
	}
	return &nb, nil
}

// Bytes returns the notebook as Jupyter would save it.
func (nb *Notebook) Bytes() ([]byte, error) { return encode(nb) }

// Write saves the notebook in one step, so a failure leaves the old file whole.
func (nb *Notebook) Write(path string) error {
	data, err := nb.Bytes()
	if err != nil {
		return err
	}
	return disk.Replace(path, data)
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
