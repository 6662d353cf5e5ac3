package hub

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAHubMustBeReadableByAllAndWritableByRootAlone(t *testing.T) {
	if os.Geteuid() != 0 {
		testkit.Contains(t, claim(t.TempDir()).Error(), "only root")
		return
	}
	top, err := os.MkdirTemp("/tmp", "nnlab") //nolint:usetesting // others cannot enter a test's folder
	e2e.Must(t, err)
	defer os.RemoveAll(top)
	dir := filepath.Join(top, "hub")
	testkit.Contains(t, claim(dir).Error(), "cannot enter "+top)
	e2e.Must(t, os.Chmod(top, 0o777))
	testkit.Contains(t, claim(dir).Error(), "others than root can change "+top)
	e2e.Must(t, errors.Join(os.Chmod(top, 0o755), os.Chmod(dir, 0o755), claim(dir), claim(dir)))
	testkit.Contains(t, claim(top).Error(), "holds other files")
	testkit.Contains(t, claim(filepath.Join(top, "a b")).Error(), "cannot hold a hub")
}
