package install

import (
	"errors"
	"os"
	"path/filepath"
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
	version("other").Prune()
	testkit.Equal(t, "while installed", exists(installed.Program()), true)
	e2e.Must(t, os.RemoveAll(kernelFolder(data)))
	version("other").Prune()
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

func TestAHubMustBeReadableByAllAndWritableByRootAlone(t *testing.T) {
	if os.Geteuid() != 0 {
		testkit.Contains(t, claimHubFolder(t.TempDir()).Error(), "only root")
		return
	}
	top, err := os.MkdirTemp("/tmp", "nnlab") //nolint:usetesting // others cannot enter a test's folder
	e2e.Must(t, err)
	defer os.RemoveAll(top)
	dir := filepath.Join(top, "hub")
	testkit.Contains(t, claimHubFolder(dir).Error(), "cannot enter "+top)
	e2e.Must(t, os.Chmod(top, 0o777))
	testkit.Contains(t, claimHubFolder(dir).Error(), "others than root can change "+top)
	e2e.Must(t, errors.Join(os.Chmod(top, 0o755), os.Chmod(dir, 0o755), claimHubFolder(dir), claimHubFolder(dir)))
	testkit.Contains(t, claimHubFolder(top).Error(), "holds other files")
	testkit.Contains(t, claimHubFolder(filepath.Join(top, "a b")).Error(), "cannot hold a hub")
}
