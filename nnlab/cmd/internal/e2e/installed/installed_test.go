// Package installed follows the student edition from its making, through Binder's
// set-up script and an upgrade, to its removal.
package installed

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestTheStudentEdition(t *testing.T) {
	edition, data := e2e.EmptyFolder(t, "Zoë's course"), t.TempDir()
	e2e.Succeed(t, e2e.Root(t), e2e.Program(t), "edition", edition)
	files := contents(t, edition)
	cache, work := e2e.NewCache(t, "tools/*"), filepath.Join(edition, "nnlab-work")
	t.Setenv("JUPYTER_DATA_DIR", data)
	e2e.Succeed(t, edition, ".binder/postBuild")
	program := specIn(t, data).Argv[0]

	t.Run("HoldsNoAnswers", func(t *testing.T) {
		hasNoDeadLinks(t, edition, files)
		files["the program"] = contents(t, filepath.Dir(program))["nnlab"]
		holdsNoAnswers(t, files)
		e2e.Succeed(t, edition, "go", "build", "./...")
	})
	t.Run("RunsTheLab", func(t *testing.T) {
		testkit.Contains(t, e2e.Succeed(t, work, program, "run", "01-hopfield-lab.ipynb"), ": 0 of ", "not answered yet")
	})
	t.Run("RunsTheLessonsOnDataWithoutTheTwins", func(t *testing.T) {
		for _, name := range []string{"05-backprop.ipynb", "07-kohonen.ipynb"} {
			testkit.Contains(t, e2e.Succeed(t, work, program, "run", name), "not answered yet")
		}
		testkit.Contains(t, startInstalled(t, data).Fails(t, "%%\nnnlab.Show(nnlab.Dataset(\"twins\"))"), "not in this edition")
	})
	t.Run("IsInstalled", func(t *testing.T) {
		testkit.Equal(t, "the program is in nnlab's cache, not Go's", strings.HasPrefix(program, cache), true)
		for _, asset := range []string{"nnlab.js", "echarts.js", handover.Engine + ".js"} {
			_, err := os.Stat(filepath.Join(data, "kernels", "nnlab", asset))
			e2e.Must(t, err)
		}
	})

	e2e.Must(t, os.WriteFile(filepath.Join(work, "00-welcome.ipynb"), []byte("my answers"), 0o666))
	before, prefix := contents(t, work), t.TempDir()
	e2e.Succeed(t, "", program, "install", "--prefix", prefix)
	t.Run("Upgrades", func(t *testing.T) {
		e2e.Must(t, os.WriteFile(filepath.Join(edition, "nnlab/exercise/welcome/news.go"), []byte("package welcome\nconst News = 42"), 0o666))
		e2e.Succeed(t, edition, "go", "tool", "nnlab", "init", work)
		e2e.Succeed(t, "", program, "init", work) // as a cell of an older kernel might
		testkit.Equal(t, "both kernels", specIn(t, filepath.Join(prefix, "share", "jupyter")), specIn(t, data))
		k := startInstalled(t, data)
		testkit.Equal(t, "the new code", k.Succeeds(t, "import \""+e2e.Module+"/nnlab/exercise/welcome\"\n%%\nfmt.Println(welcome.News)"), "42")
		refusal, _ := exec.Command(program, "uninstall").CombinedOutput()
		testkit.Contains(t, string(refusal), "still running")
	})
	t.Run("Uninstalls", func(t *testing.T) {
		e2e.Must(t, os.WriteFile(filepath.Join(cache, "tools", "mine.txt"), []byte("mine"), 0o666))
		e2e.Succeed(t, "", program, "uninstall", "--prefix", prefix)
		testkit.Equal(t, "left in the environment", contents(t, prefix), map[string][]byte{})
		testkit.Contains(t, e2e.Succeed(t, "", program, "uninstall"), data, cache)
		testkit.Equal(t, "left for Jupyter", contents(t, data), map[string][]byte{})
		testkit.Equal(t, "left in the cache", e2e.Succeed(t, cache, "find", "."), ".\n./tools\n./tools/mine.txt\n")
	})
	testkit.Equal(t, "the student's work", contents(t, work), before)
}

type spec struct {
	Argv []string
	Env  map[string]string
}

func specIn(t *testing.T, data string) (s spec) {
	e2e.Must(t, json.Unmarshal(contents(t, data)["kernels/nnlab/kernel.json"], &s))
	return s
}

// startInstalled starts the kernel as Jupyter would, with no Go on the PATH.
func startInstalled(t *testing.T, data string) e2e.Kernel {
	s, env := specIn(t, data), []string{"env", "PATH=/usr/bin:/bin", "NNLAB_CACHE="}
	for name, value := range s.Env {
		env = append(env, name+"="+value)
	}
	started, err := kernel.Start(t.Context(), t.TempDir(), slices.Concat(env, s.Argv[:len(s.Argv)-1])...)
	e2e.Must(t, err)
	t.Cleanup(started.Close)
	k := e2e.Kernel{Kernel: started}
	k.Succeeds(t, e2e.SetUp)
	return k
}
