package kernel

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// An orderFilter keeps a figure from overtaking what was printed before it. GoNB
// reads the two from separate pipes. So Show puts a mark in each, and here a
// figure waits until the mark before it has also come through stdout.
type orderFilter struct {
	waiting []message
	ahead   int // marks from stdout whose twins have yet to come
}

func (f *orderFilter) apply(m message) (passed []message) {
	switch kind := headerOf(m.header).Type; {
	case strings.HasSuffix(kind, ipynb.Display):
		f.waiting = append(f.waiting, m)
		return f.release()
	case kind == "status":
		f.ahead = len(f.waiting) // the cell has ended, so no more marks will come
		passed, f.ahead = f.release(), 0
	case kind == ipynb.Stream:
		var content struct{ Name, Text string }
		if json.Unmarshal(m.content, &content) == nil && content.Name == "stdout" && strings.Contains(content.Text, cell.TextMark) {
			return f.interleave(m, content.Text)
		}
	}
	return append(passed, m)
}

func (f *orderFilter) interleave(m message, text string) (passed []message) {
	for i, part := range strings.Split(text, cell.TextMark) {
		if i > 0 {
			f.ahead++
			passed = append(passed, f.release()...)
		}
		if part != "" {
			passed = append(passed, stream(m, "stdout", part))
		}
	}
	return passed
}

// release returns the displays that need wait no longer.
func (f *orderFilter) release() (passed []message) {
	for ; len(f.waiting) > 0; f.waiting = f.waiting[1:] {
		switch next := f.waiting[0]; {
		case !bytes.Contains(next.content, []byte(`"`+cell.DisplayMark+`":`)):
			passed = append(passed, next)
		case f.ahead == 0:
			return passed
		default:
			f.ahead--
		}
	}
	return passed
}
