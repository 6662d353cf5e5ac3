package ipynb

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
)

// fingerprintKey is the key, in the metadata of a student copy's cell, of the cell as it was handed out.
const fingerprintKey = "nnlab_handed_out"

// fingerprint includes the id, so that a pasted copy of a cell counts as new.
func (c Cell) fingerprint() string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(c.ID+"\n"+c.Type+"\n"+string(c.Source))))
}

// HandedOut reports whether the cell comes from a student copy, changed since or not.
func (c Cell) HandedOut() bool { return c.Metadata[fingerprintKey] != nil }

// Untouched reports whether the cell is just as it was handed out.
func (c Cell) Untouched() bool { return c.Metadata[fingerprintKey] == c.fingerprint() }

// ComesFrom reports whether the cell, or the one that it was copied or split from, was handed
// out as this blank. The lesson may have had other ids at the time.
func (c Cell) ComesFrom(blank Cell) bool {
	renamed := blank
	renamed.ID = c.ID
	return c.Metadata[fingerprintKey] == blank.fingerprint() || c.Metadata[fingerprintKey] == renamed.fingerprint()
}

// AsksForAnswer reports whether the cell has the AnswerTag.
func (c Cell) AsksForAnswer() bool { return c.HasTag(AnswerTag) }

// HasTag reports whether the cell has a tag.
func (c Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	return slices.Contains(tags, any(tag))
}

// IsSolution reports whether the notebook has solutions, and is no student copy.
func (nb *Notebook) IsSolution() bool {
	return !slices.ContainsFunc(nb.Cells, Cell.HandedOut) && slices.ContainsFunc(nb.Cells, func(c Cell) bool {
		_, hasSolution := c.WithoutMarkers()
		return hasSolution
	})
}

// Ran reports whether a code cell has been run.
func (c Cell) Ran() bool { return len(c.Outputs) > 0 || c.Count != nil && string(c.Count) != "null" }

// Failed also looks at stderr, the only place where GoNB reports a shell command that failed.
func (c Cell) Failed() bool {
	return slices.ContainsFunc(c.Outputs, func(o Output) bool {
		return o.Type == Error || o.Name == "stderr" && crash.MatchString(o.String())
	})
}

var crash = regexp.MustCompile(`(?m)^panic: |exit status \d+$`)
