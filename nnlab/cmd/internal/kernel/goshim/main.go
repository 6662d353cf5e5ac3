// Goshim is installed under the name "go", first on the kernel's PATH. It builds
// a cell quickly, and with nnlab's flags.
// Every cell waits for it to start, so it imports little.
package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

func main() {
	program, args := os.Getenv("NNLAB_GO"), os.Args[1:]
	if _, err := exec.LookPath(program); err != nil {
		fail("Go is no longer at " + program + ". Install it from https://go.dev/dl, then stop nnlab and start it again.\n")
	}
	code, isCell := cellFile(args)
	if !isCell {
		fail(syscall.Exec(program, append([]string{program}, args...), os.Environ()).Error() + "\n")
	}
	source, _ := os.ReadFile(code)                                 // the compiler reports a missing file
	if len(args) == 3 && buildDirectly(program, args[2], source) { // build -o BINARY, with no %goflags
		return
	}
	output, err := exec.Command(program, withFlags(args, source)...).CombinedOutput()
	if err != nil {
		fail(string(output))
	}
}

func fail(message string) {
	_, _ = os.Stderr.WriteString(message)
	os.Exit(1)
}

// cellFile recognises the two commands with which GoNB builds a cell.
func cellFile(args []string) (name string, isCell bool) {
	folder := os.Getenv("GONB_TMP_DIR")
	at := slices.Index(args, filepath.Join(folder, filepath.Base(folder)))
	switch strings.Join(args[:max(at, 0)], " ") {
	case "build -o":
		return "main.go", true
	case "test -c -o":
		return "main_test.go", true
	}
	return "", false
}

// withFlags puts nnlab's flags first, so that those from %goflags override them.
func withFlags(args []string, source []byte) []string {
	flags := []string{"-ldflags=-s -w", "-buildvcs=false"}
	// Two processes cannot share GoNB's pipe, so a cell that uses it does its own drawing.
	if !bytes.Contains(source, []byte(`"github.com/janpfeifer/gonb/gonbui`)) {
		flags = append(flags, "-tags=nnlab_kernel")
	}
	return slices.Concat(args[:1], flags, args[1:])
}
