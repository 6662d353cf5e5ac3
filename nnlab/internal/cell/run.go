// Package cell runs the code of a notebook cell. GoNB builds each cell as a new
// program; this package carries variables from one to the next, and turns a
// panic into a sentence.
package cell

import (
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
)

// folder is where GoNB writes the cell's program. It lasts as long as the
// kernel, and is empty outside a notebook.
var folder = os.Getenv("GONB_TMP_DIR")

// started is true once the cell's variables are initialised.
var started bool

// InNotebook reports whether this program is a notebook cell.
func InNotebook() bool { return os.Getenv("GONB_PIPE") != "" }

// UnattendedEnv names a variable that is set when no one is at the notebook, as under "nnlab run".
const UnattendedEnv = "NNLAB_UNATTENDED"

// managed is false in a plain program and under %test, where Go's own main must run.
func managed() bool {
	// A program that the cell starts, such as nnlab itself, inherits its environment.
	if !InNotebook() || filepath.Dir(os.Args[0]) != folder {
		return false
	}
	_, err := os.Stat(programPath())
	return err == nil
}

func programPath() string { return filepath.Join(folder, "main.go") }

func init() {
	if managed() {
		mistake.Unguarded = stop
	}
}

// Run calls main, saves the kept variables if it succeeds, and exits. Outside a
// notebook it returns at once.
func Run(main func()) {
	if !managed() {
		return
	}
	started, mistake.Unguarded = true, nil
	// Run is called from init, whose goroutine is locked to a thread.
	go func() {
		if err := mistake.CatchAll(func() { main(); mistake.Check(progress.Err()); mistake.Check(saveKept()) }); err != nil {
			stop(mistake.From(err))
		}
		tell("")
		os.Exit(0)
	}()
	select {}
}
