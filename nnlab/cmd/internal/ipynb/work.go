package ipynb

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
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

// AsksForAnswer reports whether the cell has the AnswerTag.
func (c Cell) AsksForAnswer() bool {
	tags, _ := c.Metadata["tags"].([]any)
	return slices.Contains(tags, any(AnswerTag))
}

// WithoutMarkers returns the cell's source less the lines that mark solutions, and whether it had any.
func (c Cell) WithoutMarkers() (source string, marked bool) {
	s, known := syntaxes[c.Type]
	lines := strings.Split(strings.ReplaceAll(string(c.Source), "\r\n", "\n"), "\n")
	kept := slices.DeleteFunc(lines, func(line string) bool {
		line = strings.TrimRight(line, " \t")
		return known && (s.begin.MatchString(line) || s.end.MatchString(line))
	})
	return strings.Join(kept, "\n"), len(kept) < len(lines)
}

// Prompt is what a student copy says where prose belongs.
func Prompt() string { return strings.TrimSpace(syntaxes[Markdown].prompt) }

// Ran reports whether a code cell has been run.
func (c Cell) Ran() bool { return len(c.Outputs) > 0 || c.Count != nil && string(c.Count) != "null" }

// Failed also looks at stderr, the only place where GoNB reports a shell command that failed.
func (c Cell) Failed() bool {
	return slices.ContainsFunc(c.Outputs, func(o Output) bool {
		return o.Type == Error || o.Name == "stderr" && crash.MatchString(o.String())
	})
}

var crash = regexp.MustCompile(`(?m)^panic: |exit status \d+$`)
