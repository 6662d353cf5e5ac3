package mistake

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Bug is a crash in nnlab's own code, such as an index out of range. Its
// sentence is complete: it needs no rewording and no advice.
type Bug struct {
	What      string // Go's own words
	Where     string // nnlab's function and line
	InLibrary bool   // the crash was in another module, which nnlab had called
}

func (b *Bug) Error() string {
	return fmt.Sprintf("nnlab itself went wrong, so please pass this on to your teacher or to nnlab's authors: %s, in %s", b.What, b.Where)
}

// IsBug reports whether err is, or wraps, a *Bug.
func IsBug(err error) bool {
	return errors.As(err, new(*Bug))
}

const toolkit = "github.com/nnlab-go/course/nnlab"

// findBug returns nil if a crash is the student's. It is theirs if it happened in their
// own code, or in a library that they called. So is a nil pointer in a call that they made
// to nnlab, since that is what a net gives that has not been made yet.
func findBug(cause error, calls []uintptr) *Bug {
	var bug *Bug
	inLibrary := false
	frames := framesBelowPanic(calls)
	if len(frames) == 0 {
		return nil
	}
	standardLibrary := path.Dir(path.Dir(frames[0].File)) + "/" // the first frame is in runtime/panic.go
	for _, frame := range frames {
		switch {
		case frame.Function == toolkit+"/internal/mistake.CatchAll":
			return bug
		case isToolkit(frame):
			if bug == nil {
				where := fmt.Sprintf("%s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line)
				bug = &Bug{What: cause.Error(), Where: where, InLibrary: inLibrary}
			}
		case strings.HasPrefix(frame.File, standardLibrary):
		case strings.Contains(frame.File, "@v"): // in the module cache
			inLibrary = true
		case strings.Contains(cause.Error(), "nil pointer dereference"), strings.Contains(cause.Error(), "called using nil"):
			return nil
		default:
			return bug
		}
	}
	return bug
}

// isToolkit also looks at the file, since a function that is inlined may get its caller's name.
func isToolkit(frame runtime.Frame) bool {
	_, thisFile, _, _ := runtime.Caller(0)
	folder := strings.TrimSuffix(thisFile, "internal/mistake/bug.go")
	return (strings.HasPrefix(frame.Function, toolkit) || strings.HasPrefix(frame.File, folder)) && !strings.HasSuffix(frame.File, "_test.go")
}

// framesBelowPanic leaves out the deferred function that is looking at the panic.
func framesBelowPanic(calls []uintptr) []runtime.Frame {
	var below []runtime.Frame
	frames := runtime.CallersFrames(calls)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if len(below) > 0 || frame.Function == "runtime.gopanic" {
			below = append(below, frame)
		}
	}
	return below
}
