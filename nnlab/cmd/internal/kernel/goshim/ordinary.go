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

// isOrdinary reports whether there are only GoNB's file and the kernel's, in a module that the student has not changed.
func isOrdinary() bool {
	files, _ := filepath.Glob("*.go")
	module := read("go.mod")
	return len(files) == 2 && strings.Count(module, "=>") <= 1 && !strings.Contains(module, "require") && !strings.Contains(read("cells.go"), "//go:embed")
}

func read(name string) string {
	text, _ := os.ReadFile(name) // the compiler says what is missing
	return string(text)
}
