package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
)

// buildOrdinary provides the program of a cell that needs nothing else of GoNB's folder.
// It reports false for any other, and leaves that to go build.
func buildOrdinary(binary string) bool {
	var builder builds.Builder
	if !isOrdinary() || json.Unmarshal([]byte(os.Getenv("NNLAB_BUILDER")), &builder) != nil {
		return false
	}
	program, err := builder.Build(context.Background(), builds.Files{"main.go": read("main.go"), "cells.go": read("cells.go")})
	if errors.As(err, new(builds.CompileError)) {
		fail(err.Error())
	}
	return err == nil && os.Symlink(program, binary) == nil
}

// isOrdinary reports whether there are only GoNB's file and the kernel's, which embed no other.
func isOrdinary() bool {
	files, _ := filepath.Glob("*.go")
	return len(files) == 2 && !strings.Contains(read("cells.go"), "//go:embed") && hasOnlyTheToolkit(read("go.mod"), read("go.work"))
}

// hasOnlyTheToolkit is false once the student has added a module, or put another in the place of one.
func hasOnlyTheToolkit(module, workspace string) bool {
	used := strings.Count(workspace, "\n\t") // the cell's own module and the toolkit
	return used <= 2 && strings.Count(module+workspace, "=>") <= 1 && !strings.Contains(module, "require")
}

func read(name string) string {
	text, _ := os.ReadFile(name) // the compiler says what is missing
	return string(text)
}
