package command

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// nnlab runs the program in dir, and requires this exit code.
func nnlab(t *testing.T, dir string, code int, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), e2e.Program(t), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("nnlab %q: %v, want exit code %d\n%s", args, err, code, out)
	}
	return string(out)
}

const threeChecks = `%%
nnlab.Show(exercise.Right("yes"), exercise.Hint("no"), exercise.Check("3", nil, nnlab.Todo))`

func TestRunCountsChecksAndWritesOnlyToOut(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(dir, "é 1.ipynb"), e2e.SetUp, "", threeChecks)
	e2e.WriteNotebook(t, filepath.Join(dir, "sub", "2.ipynb"), "!ls")
	before := e2e.Contents(t, dir)

	testkit.Contains(t, nnlab(t, dir, 0, "run", "é 1.ipynb"), "é 1.ipynb: 1 of 3 checks passed, 1 not right yet, 1 not answered yet")
	testkit.Equal(t, "files", e2e.Contents(t, dir), before)

	out := t.TempDir()
	nnlab(t, dir, 0, "run", "é 1.ipynb", "sub/2.ipynb", "-o", filepath.Join(out, "new"))
	nnlab(t, dir, 0, "run", "é 1.ipynb", "-o", filepath.Join(out, "one.ipynb"))
	copies := e2e.Contents(t, out)
	testkit.Equal(t, "files", e2e.Contents(t, dir), before)
	testkit.Equal(t, "copies", slices.Sorted(maps.Keys(copies)), []string{"new/2.ipynb", "new/é 1.ipynb", "one.ipynb"})
	testkit.Equal(t, "a second run", copies["one.ipynb"], copies["new/é 1.ipynb"])
	testkit.Contains(t, copies["new/2.ipynb"], `"2.ipynb\n"`) // it ran in its own folder
}

func TestRunNamesTheCellThatFails(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(dir, "crash.ipynb"), "%noautoget", "", "%%\npanic(\"x\")", "!touch after")
	e2e.WriteNotebook(t, filepath.Join(dir, "shell.ipynb"), "!exit 3")
	e2e.WriteNotebook(t, filepath.Join(dir, "fine.ipynb"), "!true")
	e2e.Must(t, os.WriteFile(filepath.Join(dir, "text.ipynb"), []byte("hello"), 0o666))
	testkit.Contains(t, nnlab(t, dir, 1, "run", "crash.ipynb", "shell.ipynb", "text.ipynb", "absent.ipynb", "fine.ipynb"),
		"crash.ipynb: cell 3, shown as [2], failed:\nx\n", "shell.ipynb: cell 1", "text.ipynb is not a Jupyter notebook", "absent.ipynb", "fine.ipynb: ran to the end")
	if _, ran := e2e.Contents(t, dir)["after"]; ran {
		t.Error("a cell ran after the one that failed")
	}

	e2e.WriteNotebook(t, filepath.Join(dir, "slow.ipynb"), "%noautoget\n%%\ntime.Sleep(time.Hour)")
	testkit.Contains(t, nnlab(t, dir, 1, "run", "slow.ipynb", "--timeout=50ms"), "slow.ipynb: cell 1", "longer than 50ms")

	e2e.WriteNotebook(t, filepath.Join(dir, "flood.ipynb"), "%%\nfor { println(\"step\") }")
	testkit.Contains(t, nnlab(t, dir, 1, "run", "flood.ipynb", "--timeout=3s", "-o", "copy.ipynb"), "longer than 3s")
	if copied, data := e2e.Read(t, filepath.Join(dir, "copy.ipynb")); !copied.Cells[0].Failed() || len(data) > 2e6 {
		t.Errorf("the copy has %d bytes, and ends in %.200s", len(data), data[max(0, len(data)-400):])
	}
}

// The one test that starts from an empty cache, and without the Go tools on its PATH.
func TestFirstStartInAnAwkwardPlace(t *testing.T) {
	e2e.Program(t)
	dir := e2e.EmptyFolder(t, "Zoë's course")
	e2e.WriteNotebook(t, filepath.Join(dir, "a.ipynb"), e2e.SetUp, threeChecks)
	t.Setenv(install.GoEnv, filepath.Join(e2e.Go(t, "env", "GOROOT"), "bin", "go"))
	t.Setenv(install.CacheEnv, filepath.Join(dir, "my cache"))
	t.Setenv("PATH", t.TempDir()) // so there is no C compiler either, as on most students' machines
	doctor := func() string {
		said, _ := exec.Command(e2e.Program(t), "doctor").Output() // it fails unless this machine has a conda in a usual folder
		return string(said)
	}

	testkit.Contains(t, doctor(), "ok       Go", "not yet  gonb")
	testkit.Contains(t, nnlab(t, dir, 0, "run", "a.ipynb"), "Building the Go kernel", "1 of 3 checks passed")
	testkit.Contains(t, doctor(), "ok       gonb", "ok       goimports")

	t.Setenv("GOPROXY", "off")
	tools, _ := filepath.Glob(filepath.Join(dir, "my cache", "tools", "goimports-*"))
	for _, tool := range tools {
		e2e.Must(t, os.RemoveAll(tool))
	}
	testkit.Contains(t, nnlab(t, dir, 0, "run", "a.ipynb"), "Building goimports", "1 of 3 checks passed")
}

func TestVersionNamesTheSourceThatCellsAreBuiltFrom(t *testing.T) {
	dir := t.TempDir()
	said := regexp.MustCompile(`^nnlab .*source (\w+) \(go1.+\)\n$`).FindStringSubmatch(nnlab(t, dir, 0, "--version"))
	if said == nil {
		t.Fatal("--version names no source")
	}
	e2e.WriteNotebook(t, filepath.Join(dir, "a.ipynb"), "!env > env.txt")
	nnlab(t, dir, 0, "run", "a.ipynb")
	testkit.Contains(t, e2e.Contents(t, dir)["env.txt"], "/versions/"+said[1]+"/")
}
