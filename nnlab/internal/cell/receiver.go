package cell

import (
	"runtime"
	"strings"
	"sync"
	"unicode"
)

// callsFrom counts the calls of Receiver that each of the student's lines has led to.
var callsFrom = struct {
	sync.Mutex
	place map[string]int
}{place: map[string]int{}}

// Receiver returns what the student wrote before the method that is running now, such as
// "learner" in learner.Workbench(). It is "" outside a notebook, or if that is no variable.
func Receiver(method string) string {
	if folder == "" {
		return ""
	}
	callers := make([]uintptr, 32)
	place, line := studentLine(callers[:runtime.Callers(2, callers)])
	callsFrom.Lock()
	defer callsFrom.Unlock()
	earlier := callsFrom.place[place]
	callsFrom.place[place]++
	return receiverIn(line, method, earlier)
}

// receiverIn takes the calls of a line in turn, and starts again after the last, as a loop does.
func receiverIn(line, method string, earlierCalls int) string {
	parts := strings.Split(line, "."+method+"(")
	if len(parts) == 1 {
		return ""
	}
	before := parts[earlierCalls%(len(parts)-1)]
	inName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.[]", r) }
	name := before[len(strings.TrimRightFunc(before, inName)):]
	if strings.IndexAny(name, ".]0123456789") == 0 || strings.Count(name, "[") != strings.Count(name, "]") {
		return ""
	}
	return name
}
