package install

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestATypesetterIsFoundFetchedOrExplained(t *testing.T) {
	s, bin := &Setup{Cache: t.TempDir(), progress: io.Discard}, t.TempDir()
	t.Setenv("PATH", bin)
	pretend := func(program, script string) {
		if err := os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	provided := func() string { return fmt.Sprintln(s.Provide(t.Context(), Pandoc)) }

	pretend("pandoc", "echo pandoc 3.12.1")
	testkit.Equal(t, "a recent one", provided(), filepath.Join(bin, "pandoc")+" <nil>\n")
	pretend("pandoc", "echo pandoc 3.1.11")
	testkit.Contains(t, provided(), "pandoc 3.8 or later was not found", "pandoc.org", "micromamba")
	testkit.Contains(t, s.diagnoseTypesetter(t.Context(), Pandoc).Detail, "pandoc.org")
	pretend("micromamba", "echo no network; exit 1")
	testkit.Contains(t, provided(), "could not be installed", "no network")

	pretend("conda", `/bin/mkdir -p "$4"`)
	own, _ := s.ownTypesetter(Pandoc)
	testkit.Equal(t, "from the second installer", provided(), own+" <nil>\n")
	pretend("conda", "exit 1")
	testkit.Equal(t, "later, with no network", provided(), own+" <nil>\n")
}
