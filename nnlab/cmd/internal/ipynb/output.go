package ipynb

import (
	"encoding/json"
	"strings"
)

// The types of output.
const (
	Stream  = "stream"
	Display = "display_data"
	Error   = "error"
)

// Output is one output of a code cell. Its type decides which fields it has.
type Output struct {
	Data      Bundle          `json:"data,omitzero"`
	ErrorName *string         `json:"ename,omitempty"`
	ErrorText *string         `json:"evalue,omitempty"`
	Count     json.RawMessage `json:"execution_count,omitempty"`
	Metadata  map[string]any  `json:"metadata,omitzero"`
	Name      string          `json:"name,omitempty"` // stdout or stderr
	Type      string          `json:"output_type"`
	Text      *Text           `json:"text,omitempty"`
	Traceback []string        `json:"traceback,omitzero"`
}

// String returns the output as plain text.
func (o Output) String() string {
	switch {
	case o.Text != nil:
		return string(*o.Text)
	case o.ErrorText != nil:
		return *o.ErrorText + "\n"
	}
	return o.Data.Text("text/plain") + "\n"
}

// Bundle holds one thing in several forms, by MIME type.
type Bundle map[string]json.RawMessage

// Text returns one form, or "" if it is missing or is not text.
func (b Bundle) Text(mime string) string {
	var text Text
	_ = json.Unmarshal(b[mime], &text)
	return string(text)
}

// MarshalJSON writes text as lists of lines, as Jupyter does.
func (b Bundle) MarshalJSON() ([]byte, error) {
	forms := map[string]any{}
	for mime, form := range b {
		forms[mime] = form
		if strings.HasPrefix(mime, "text/") {
			forms[mime] = Text(b.Text(mime))
		}
	}
	return encode(forms)
}
