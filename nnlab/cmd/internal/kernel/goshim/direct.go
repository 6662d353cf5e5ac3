package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// buildDirectly compiles and links an ordinary cell against the packages that
// were compiled when the kernel started. That halves its time, since go build
// would first read and hash the source of all those again.
//
// It reports false for anything else, an error or an unlisted import included,
// and leaves that to go build.
func buildDirectly(goProgram, binary string, source []byte) bool {
	if runtime.GOOS != "linux" || !isOrdinary(source) { // elsewhere go build adds flags
		return false
	}
	tools := filepath.Join(filepath.Dir(goProgram), "..", "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)
	packages, archive := os.Getenv("NNLAB_PACKAGES"), binary+".a"
	return exec.Command(filepath.Join(tools, "compile"), "-importcfg", packages, "-p", "main", "-complete", "-dwarf=false", "-pack", "-o", archive, "main.go").Run() == nil &&
		exec.Command(filepath.Join(tools, "link"), "-importcfg", packages, "-s", "-w", "-o", binary, archive).Run() == nil
}

// isOrdinary reports whether the cell is one file, in a module that the student
// has not changed, with nothing in it that only go build would act on or refuse.
func isOrdinary(source []byte) bool {
	files, _ := filepath.Glob("*.go")
	module, _ := os.ReadFile("go.mod")
	return len(files) == 1 && bytes.Count(module, []byte("=>")) == 1 && !bytes.Contains(module, []byte("require")) &&
		!bytes.Contains(source, []byte("internal/")) && !bytes.Contains(source, []byte("//go:"))
}
