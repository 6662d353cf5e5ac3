// Goshim is installed under the name "go", first on the kernel's PATH. It builds
// a cell quickly, and with nnlab's flags.
// Every cell waits for it to start, so it imports little.
package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
)

func main() {
	program, args := os.Getenv("NNLAB_GO"), os.Args[1:]
	if _, err := exec.LookPath(program); err != nil {
		fail("Go is no longer at " + program + ". Install it from https://go.dev/dl, then stop nnlab and start it again.\n")
	}
	// GoNB builds a cell with one of two commands, and names it after its folder.
	folder := os.Getenv("GONB_TMP_DIR")
	at := slices.Index(args, filepath.Join(folder, filepath.Base(folder)))
	command := strings.Join(args[:max(at, 0)], " ")
	if command != "build -o" && command != "test -c -o" {
		fail(syscall.Exec(program, append([]string{program}, args...), os.Environ()).Error() + "\n")
	}
	args[at] = filepath.Join(folder, "cell")       // the kernel has put a script that starts it under the other name
	os.Remove(args[at])                            // it may be a link into the cache
	if len(args) == 3 && buildOrdinary(args[at]) { // build -o BINARY, with no %goflags
		return
	}
	// Those from %goflags come last, and so override nnlab's.
	output, err := exec.Command(program, slices.Concat(args[:1], builds.GoFlags, args[1:])...).CombinedOutput()
	if err != nil {
		fail(string(output))
	}
}

func fail(message string) {
	_, _ = os.Stderr.WriteString(message)
	os.Exit(1)
}
