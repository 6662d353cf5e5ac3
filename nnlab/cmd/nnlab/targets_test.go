package main

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestRunRefusesCopiesThatWouldCollide(t *testing.T) {
	for out, want := range map[string]string{t.TempDir(): "would both be written", "all.ipynb": "need a folder"} {
		_, err := runCommand{Notebooks: []string{"a/x.ipynb", "b/x.ipynb"}, Out: out}.targets()
		testkit.Contains(t, err.Error(), want)
	}
}
