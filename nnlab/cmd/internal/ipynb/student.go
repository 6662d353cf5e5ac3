package ipynb

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// AnswerTag marks the cells of a student copy in which an answer belongs.
const AnswerTag = "answer"

// StudentCopy returns the notebook without its solutions, hidden parts, outputs and counts. Each
// cell gets a fingerprint, by which a report tells the student's work from the lesson.
func (nb *Notebook) StudentCopy() (*Notebook, error) {
	student := *nb
	student.Cells, student.Metadata = nil, map[string]any{}
	maps.Copy(student.Metadata, nb.Metadata)
	delete(student.Metadata, "widgets") // the saved state of outputs
	var faults []error
	numbers := map[string]int{}
	for i, original := range nb.Cells {
		if first, taken := numbers[original.ID]; taken && original.ID != "" {
			faults = append(faults, fmt.Errorf("cells %d and %d have the same id %q", first, i+1, original.ID))
		}
		numbers[original.ID] = i + 1
		cell, err := original.Blank()
		if err != nil {
			faults = append(faults, fmt.Errorf("cell %d, %w", i+1, err))
		}
		if whollyHidden := isEmpty(cell.Source) && !isEmpty(original.Source); !whollyHidden {
			student.Cells = append(student.Cells, cell)
		}
	}
	if checks := nb.shownChecks(); checks > 0 {
		student.Metadata[checksKey] = checks
	}
	return &student, errors.Join(faults...)
}

// isEmpty reports whether a cell has nothing to read or run.
func isEmpty(source Text) bool { return strings.Trim(string(source), "% \t\r\n") == "" }

// Blank returns a cell of a solution notebook as a student gets it.
func (c Cell) Blank() (Cell, error) {
	lines, err := c.Lines()
	if err != nil {
		return c, err
	}
	metadata := map[string]any{}
	maps.Copy(metadata, c.Metadata)
	c.Metadata = metadata
	c.Clear()
	delete(metadata, workbenchKey)
	var kept []string
	for _, line := range lines {
		kept = append(kept, line.stub...)
		if line.Role == Given && !line.IsMarker {
			kept = append(kept, line.Text)
		}
		if tags, _ := metadata["tags"].([]any); line.stub != nil && !c.AsksForAnswer() {
			metadata["tags"] = append(slices.Clip(tags), AnswerTag)
		}
	}
	if source := Text(strings.Join(kept, "\n")); source != c.Source {
		c.Source = source
		err = c.removeUnusedAttachments()
	}
	metadata[fingerprintKey] = c.fingerprint()
	return c, err
}

// removeUnusedAttachments drops a picture that was pasted into a solution.
func (c *Cell) removeUnusedAttachments() error {
	if c.Attachments == nil {
		return nil
	}
	var files map[string]any
	if err := json.Unmarshal(c.Attachments, &files); err != nil {
		return err
	}
	maps.DeleteFunc(files, func(name string, _ any) bool {
		source := string(c.Source)
		return !strings.Contains(source, "attachment:"+name) && !strings.Contains(source, "attachment:"+url.PathEscape(name))
	})
	var err error
	c.Attachments, err = encode(files)
	return err
}
