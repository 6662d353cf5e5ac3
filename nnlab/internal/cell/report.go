package cell

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// stop ends the cell with one sentence and the student's own line. GoNB puts
// the cell and line number in front of the program's path.
func stop(err *mistake.Error) {
	number := studentLine(err.Callers)
	if name, found := unmade(programLine(number)); found {
		report(name+" has no value yet: run the cells above this one first", number)
	}
	report(Plainly(err.Error()), number)
}

// report ends the cell with one write and one line for the sentence, since that is how the kernel knows it.
func report(sentence string, number int) {
	fmt.Fprintf(os.Stderr, "%s\n%s:%d:1: %s\n", strings.ReplaceAll(sentence, "\n", "; "), programPath(), number, programLine(number))
	os.Exit(1)
}

// studentLine finds the innermost call that the student wrote, or returns 0.
func studentLine(callers []uintptr) (number int) {
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasPrefix(frame.Function, "main.") && programLine(frame.Line) != "" {
			return frame.Line
		}
	}
	return 0
}

// Plainly rewords the run-time errors that beginners meet.
func Plainly(message string) string {
	message, fromGo := strings.CutPrefix(message, "runtime error: ")
	var index, length int
	switch n, _ := fmt.Sscanf(message, "index out of range [%d] with length %d", &index, &length); {
	case message == "stack overflow":
		return "a function calls itself without end"
	case message == "assignment to entry in nil map":
		return "this map has not been made yet: give it a value first, such as map[string]int{}"
	case !fromGo:
		return message
	case n == 2:
		return fmt.Sprintf("there is no position %d in a list of %d: positions are counted from 0", index, length)
	case strings.Contains(message, "nil pointer"):
		return "this line uses something that has no value yet: run the cells above this one first"
	case strings.Contains(message, "divide by zero"):
		return "this line divides a whole number by zero"
	}
	return message
}
