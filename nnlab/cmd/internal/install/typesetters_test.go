package install

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestATypesetterIsFoundFetchedOrExplained(t *testing.T) {
	s := inNewCache(t)("")
	onlyOnPath(t, s, map[string]string{})
	bin := os.Getenv("PATH")
	pretend := func(program, script string) { writeScript(t, filepath.Join(bin, program), script) }
	provided := func() string { return fmt.Sprintln(s.Provide(t.Context(), Pandoc)) }

	pretend("pandoc", "echo pandoc 3.12.1")
	testkit.Equal(t, "a recent one", provided(), filepath.Join(bin, "pandoc")+" <nil>\n")
	pretend("pandoc", "echo pandoc 3.1.11")
	testkit.Contains(t, provided(), "pandoc 3.8 or later", getMicromamba)
	testkit.Equal(t, "the doctor", s.diagnoseTypesetter(t.Context(), Pandoc), Finding{"pandoc", Missing, Pandoc.missing().Error()})
	offPath := filepath.Join(os.Getenv("HOME"), ".local/bin/pandoc")
	writeScript(t, offPath, "echo pandoc 3.8")
	testkit.Equal(t, "behind an old one", provided(), offPath+" <nil>\n")
	writeScript(t, offPath, "exit 1")
	pretend("micromamba", "echo no network; exit 1")
	testkit.Contains(t, provided(), "could not be installed", "no network")

	pretend("conda", `/bin/mkdir -p "$4"`)
	own, _ := s.ownTypesetter(Pandoc)
	testkit.Equal(t, "from the second installer", provided(), own+" <nil>\n")
	pretend("conda", "exit 1")
	testkit.Equal(t, "later, with no network", provided(), own+" <nil>\n")
}
