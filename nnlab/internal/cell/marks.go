package cell

import (
	"fmt"
	"os"
)

// Before each figure, a cell on nnlab's kernel prints TextMark and sends an empty
// display of the type DisplayMark. The kernel removes both, having used them to
// keep text and figures in order.
const (
	TextMark    = "\x1e"
	DisplayMark = "application/vnd.nnlab.mark"
)

// MarksEnv names the variable that a kernel sets if it removes the marks.
const MarksEnv = "NNLAB_MARKS"

// Marks reports whether the kernel wants them.
func Marks() bool { return os.Getenv(MarksEnv) != "" }

// stdout is taken early, since a cell may replace os.Stdout.
var stdout = os.Stdout

// MarkText prints TextMark, if the kernel wants it.
func MarkText() {
	if Marks() {
		fmt.Fprint(stdout, TextMark)
	}
}
