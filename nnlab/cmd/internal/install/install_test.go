package install

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestPruneSparesAVersionWhileAKernelPointsToIt(t *testing.T) {
	version, data := inNewCache(t), t.TempDir()
	installed := version("installed")
	e2e.Must(t, errors.Join(installed.installVersion(t.Context()), installed.writeKernelSpec(data), writeJSON(installed.installedList(), []string{data}),
		os.Chtimes(installed.in(), time.Time{}, time.Now().Add(-unusedFor-time.Hour))))
	version("other").prune()
	testkit.Equal(t, "while installed", exists(installed.Program()), true)
	e2e.Must(t, os.RemoveAll(kernelFolder(data)))
	version("other").prune()
	testkit.Equal(t, "afterwards", exists(installed.in()), false)
}

func TestUninstallLeavesAFolderThatWasNeverTheCache(t *testing.T) {
	s := inNewCache(t)("")
	t.Setenv("JUPYTER_DATA_DIR", t.TempDir())
	mine := s.inJupyter("data/mine.json")
	e2e.Must(t, writeJSON(mine, 1))
	removed, err := s.Uninstall("")
	testkit.Equal(t, "removed, error, still there", []any{len(removed), err, exists(mine)}, []any{0, nil, true})
}
