package kernel

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// An errorFilter turns all that GoNB says about a failed cell into one short
// error. It holds back the stderr that precedes a failure, and passes on the rest.
type errorFilter struct {
	cells  map[int]string // the code that has been run, by its count
	latest int
	held   strings.Builder
	sample message // one of the held messages
}

// lastWords matches the start of what a failing program or GoNB writes to stderr.
// A mistake is a sentence and then a line with the student's code.
var lastWords = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: |\^C$|exit status \d+$|signal: \w+$|.+\n.*/main\.go:\d+:1: )`)

func (f *errorFilter) apply(m message) []message {
	kind := headerOf(m.header).Type
	var content struct {
		Name, Text, Code, Evalue string
		Count                    int    `json:"execution_count"`
		State                    string `json:"execution_state"`
		Traceback                []string
	}
	if strings.HasSuffix(kind, ipynb.Display) || json.Unmarshal(m.content, &content) != nil {
		return []message{m}
	}
	switch {
	case kind == "execute_input":
		f.cells[content.Count], f.latest = content.Code, content.Count
	case kind == ipynb.Stream && content.Name == "stderr":
		return f.hold(m, content.Text)
	case kind == ipynb.Error:
		lines := f.explain(content.Evalue, content.Traceback, f.release())
		m.content = marshal(map[string]any{"ename": "Error", "evalue": strings.Join(lines, "\n"), "traceback": emphasize(lines)})
	case content.State == "idle" && f.held.Len() > 0:
		return []message{stream(f.sample, "stderr", f.release()), m} // the cell did not fail after all
	}
	return []message{m}
}

// mostHeld bounds the stderr that is held back, should a cell that is well go on writing.
const mostHeld = 1 << 20

func (f *errorFilter) hold(m message, text string) (passed []message) {
	if f.held.Len() == 0 {
		at := lastWords.FindStringIndex(text)
		if at == nil {
			return []message{m}
		}
		if at[0] > 0 {
			passed = append(passed, stream(m, "stderr", text[:at[0]]))
		}
		text = text[at[0]:]
	}
	f.sample = m
	if f.held.WriteString(text); f.held.Len() > mostHeld {
		passed = append(passed, stream(m, "stderr", f.release()))
	}
	return passed
}

func (f *errorFilter) release() string {
	defer f.held.Reset()
	return f.held.String()
}
