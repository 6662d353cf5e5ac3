package main

import "testing"

func TestAStudentsOwnModuleIsLeftToGoBuild(t *testing.T) {
	const (
		module    = "module gonb_1\n\ngo 1.26.8\n\nreplace github.com/nnlab-go/course => /cache/source\n"
		workspace = "go 1.26.8\n\nuse (\n\t.\n\t/cache/source\n"
	)
	for files, want := range map[[2]string]bool{
		{module, workspace + ")\n"}:                              true,
		{module, workspace + "\t./mine\n)\n"}:                    false,
		{module, workspace + ")\n\nreplace a.org/b => ./b\n"}:    false,
		{module + "replace a.org/b => ./b\n", workspace + ")\n"}: false,
		{module + "require a.org/b v1.0.0\n", workspace + ")\n"}: false,
	} {
		if got := hasOnlyTheToolkit(files[0], files[1]); got != want {
			t.Errorf("got %v for\n%s\n%s", got, files[0], files[1])
		}
	}
}
