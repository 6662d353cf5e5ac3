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
// It reports false for anything else, an unlisted import included, and leaves that to go build.
func buildDirectly(goProgram, binary string) bool {
	if runtime.GOOS != "linux" || !isOrdinary() { // elsewhere go build adds flags
		return false
	}
	tools := filepath.Join(filepath.Dir(goProgram), "..", "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)
	packages, archive := os.Getenv("NNLAB_PACKAGES"), binary+".a"
	compile := exec.Command(filepath.Join(tools, "compile"), "-importcfg", packages, "-p", "main", "-e", "-complete", "-dwarf=false", "-pack", "-o", archive, "main.go", "cells.go")
	errors, err := compile.CombinedOutput()
	if (bytes.HasPrefix(errors, []byte("this-cell")) || bytes.HasPrefix(errors, []byte("earlier-cell"))) && !bytes.Contains(errors, []byte("import")) {
		fail(string(errors)) // go build would only say the same
	}
	return err == nil && exec.Command(filepath.Join(tools, "link"), "-importcfg", packages, "-s", "-w", "-o", binary, archive).Run() == nil
}

// isOrdinary reports whether there are only GoNB's file and the kernel's, in a module that the
// student has not changed, with nothing in them that only go build would act on or refuse.
func isOrdinary() bool {
	files, _ := filepath.Glob("*.go")
	module, _ := os.ReadFile("go.mod")
	source, _ := os.ReadFile("cells.go")
	return len(files) == 2 && bytes.Count(module, []byte("=>")) <= 1 && !bytes.Contains(module, []byte("require")) &&
		!bytes.Contains(source, []byte("internal/")) && !bytes.Contains(source, []byte("//go:"))
}
