package cell

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// stop ends the cell with one sentence and the student's own line.
func stop(err *mistake.Error) {
	place, line := studentLine(err.Callers)
	sentence := err.Error()
	if name, found := unmade(line); found && !mistake.IsBug(err) {
		sentence = name + " has no value yet: run the cells above this one first"
	}
	report := fmt.Sprintf("%s\n%s:1: %s\n", strings.ReplaceAll(Plainly(sentence), "\n", "; "), place, line)
	if !HasRelay() || !tell(report) {
		fmt.Fprint(os.Stderr, report)
	}
	os.Exit(1)
}

// tell writes the kernel's report, and says whether it could.
func tell(report string) bool {
	return os.WriteFile(filepath.Join(folder, ReportFile), []byte(report), 0o600) == nil
}

// studentLine finds the innermost call that the student wrote, if there is one.
func studentLine(callers []uintptr) (place, text string) {
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "main.") {
			continue
		}
		path := filepath.Join(folder, filepath.Base(frame.File))
		source, _ := os.ReadFile(path) // without it there is only the sentence
		if lines := strings.Split(string(source), "\n"); frame.Line >= 1 && frame.Line <= len(lines) {
			return fmt.Sprint(path, ":", frame.Line), strings.TrimSpace(lines[frame.Line-1])
		}
	}
	return programPath() + ":0", ""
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
	case strings.HasPrefix(message, "all goroutines are asleep"):
		return "the cell waits for something that can never happen"
	case strings.HasSuffix(message, "out of memory"):
		return "the cell needs more memory than there is"
	case !fromGo:
		return message
	case n == 2:
		return fmt.Sprintf("there is no position %d in a list of %d: positions are counted from 0", index, length)
	case strings.Contains(message, "nil pointer"):
		return "this line uses something that has no value yet: run the cells above this one first"
	case message == "makeslice: len out of range":
		return "a list cannot have this length: it is below 0, or more than the memory holds"
	case strings.Contains(message, "divide by zero"):
		return "this line divides a whole number by zero"
	}
	return message
}
