// Package page lets a program of the browser edition ask the page that runs it for what it
// cannot do itself. The calls are those of the page's script, calls.js.
package page

import (
	"bytes"
	"runtime"
)

// IsThere is true in the browser. Elsewhere the compiler drops all code that depends on it.
const IsThere = runtime.GOOS == "js"

// AskHeaded is [Ask] for a call whose answer is a line and then some data.
func AskHeaded(call string, args ...any) (head string, data []byte, err error) {
	answer, err := Ask(call, args...)
	line, data, _ := bytes.Cut(answer, []byte("\n"))
	return string(line), data, err
}

// Serve answers each request of the page in a goroutine of its own.
func Serve(answer func(request []byte) []byte) error {
	for {
		id, request, err := AskHeaded("nextRequest")
		if err != nil {
			return err
		}
		go func() { _, _ = Ask("answerRequest", id, answer(request)) }() // this call cannot fail
	}
}
