package install

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// inNewCache returns versions of a made-up source, in an empty cache.
func inNewCache(t *testing.T) func(code string) *Setup {
	t.Setenv(CacheEnv, filepath.Join(t.TempDir(), "my café"))
	return func(code string) *Setup {
		s, err := New(fstest.MapFS{
			"go.mod": {Data: []byte("janpfeifer/gonb v1")}, "a/a.go": {Data: []byte(code)},
			"a/a_test.go": {}, "a/testdata/b.png": {},
		}, io.Discard)
		e2e.Must(t, err)
		return s
	}
}

func TestVersionsShareToolsAndLeaveOutTests(t *testing.T) {
	version := inNewCache(t)
	one, two := version("one"), version("two")
	e2e.Must(t, errors.Join(one.installVersion(t.Context()), two.installVersion(t.Context())))
	for code, s := range map[string]*Setup{"one": one, "two": two} {
		got, err := os.ReadFile(s.in("source/a/a.go"))
		e2e.Must(t, err)
		testkit.Equal(t, "source", string(got), code)
	}
	testkit.Equal(t, "files", one.files, []string{"a/a.go", "go.mod"})
	testkit.Equal(t, "GoNB", one.path(gonb), two.path(gonb))
}

func TestPruneSparesWhatIsRecentOrRunning(t *testing.T) {
	version := inNewCache(t)
	recent, running, unused := version("recent"), version("running"), version("unused")
	for _, s := range []*Setup{recent, running, unused} {
		e2e.Must(t, s.installVersion(t.Context()))
		e2e.Must(t, os.Chtimes(s.in(), time.Time{}, time.Now().Add(-unusedFor-time.Hour)))
	}
	e2e.Must(t, recent.installVersion(t.Context()))
	held, err := running.hold()
	e2e.Must(t, err)
	defer held.Close()
	recent.prune()
	testkit.Equal(t, "left", []bool{exists(recent.Program()), exists(running.Program()), exists(unused.in())}, []bool{true, true, false})
}

func TestACacheThatGoNBCannotUseIsRefused(t *testing.T) {
	t.Setenv(CacheEnv, filepath.Join(t.TempDir(), "a,b"))
	_, err := New(fstest.MapFS{}, io.Discard)
	testkit.Contains(t, err.Error(), "comma", CacheEnv)
}

// fakeInstaller logs its call, and makes the environment that one of its arguments names.
const fakeInstaller = `echo "${0##*/} $*" >> "$CALLS"
for arg; do case $arg in */env) /bin/mkdir -p "$arg/bin"; /bin/cp "$FAKE_PYTHON" "$arg/bin/python";; esac; done`

const fakePython = `case $* in *--version) echo 4.6.0;; *) echo "python $*" >> "$CALLS";; esac`

func writeScript(t *testing.T, path, script string) {
	e2e.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	e2e.Must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o777))
}

// onlyOnPath makes a PATH of fake programs, and returns a function that gives the calls to them.
func onlyOnPath(t *testing.T, s *Setup, scripts map[string]string) (calls func() string) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{GoEnv, CondaEnv, "MAMBA_EXE", "CONDA_EXE"} {
		t.Setenv(name, "")
	}
	usual := usualFolders
	usualFolders = slices.DeleteFunc(slices.Clone(usual), filepath.IsAbs) // this machine's own
	t.Cleanup(func() { usualFolders = usual })
	t.Setenv("CALLS", filepath.Join(bin, "calls"))
	t.Setenv("FAKE_PYTHON", filepath.Join(bin, "fake-python"))
	scripts["fake-python"] = fakePython
	for name, script := range scripts {
		writeScript(t, filepath.Join(bin, name), script)
	}
	return func() string {
		log, _ := os.ReadFile(os.Getenv("CALLS"))
		return strings.NewReplacer(s.inJupyter("env"), "ENV", jupyterPackage, "LAB").Replace(string(log))
	}
}

func TestJupyterComesFromTheFirstRouteThatWorks(t *testing.T) {
	const conda = " create --yes --prefix ENV --override-channels --channel conda-forge LAB\n"
	const uv = "uv venv --no-project ENV\nuv pip install --compile-bytecode --python ENV/bin/python LAB\n"
	const fake = fakeInstaller
	for name, c := range map[string]struct {
		programs map[string]string
		want     string
	}{
		"already there": {map[string]string{"jupyter-lab": "echo 4.2.0", "micromamba": fake}, ""},
		"too old":       {map[string]string{"jupyter-lab": "echo 3.6.0", "micromamba": fake, "mamba": fake}, "micromamba" + conda},
		"broken":        {map[string]string{"jupyter-lab": "exit 1", "mamba": fake, "conda": fake}, "mamba" + conda},
		"conda":         {map[string]string{"conda": fake, "uv": fake}, "conda" + conda},
		"uv":            {map[string]string{"uv": fake, "python3": fake}, uv},
		"conda fails":   {map[string]string{"conda": "exit 1", "uv": fake}, uv},
		"venv":          {map[string]string{"python3": fake}, "python3 -m venv ENV\npython -m pip install LAB\n"},
	} {
		t.Run(name, func(t *testing.T) {
			s := inNewCache(t)("")
			calls := onlyOnPath(t, s, c.programs)
			for range 2 {
				argv, err := s.jupyter(t.Context())
				e2e.Must(t, err)
				testkit.Equal(t, "nnlab's own", argv[0] == python(s.inJupyter("env")), c.want != "")
			}
			testkit.Equal(t, "calls", calls(), c.want)
		})
	}
}

func TestWithNoRouteItSaysWhatToInstall(t *testing.T) {
	s := inNewCache(t)("")
	onlyOnPath(t, s, map[string]string{})
	_, err := s.jupyter(t.Context())
	testkit.Contains(t, err.Error(), getMicromamba)
	testkit.Equal(t, "the doctor", s.diagnoseJupyter(t.Context()), Finding{"JupyterLab", Missing, err.Error()})

	onlyOnPath(t, s, map[string]string{"python3": "echo ensurepip is not available; exit 1"})
	_, err = s.jupyter(t.Context())
	testkit.Contains(t, err.Error(), "ensurepip", getMicromamba)
}

func TestCondaIsFoundWhereItsInstallerPutsIt(t *testing.T) {
	for path, variable := range map[string]string{
		".local/bin/micromamba": "", "miniforge3/bin/mamba": "", "miniconda3/bin/conda": "", "opt/anaconda3/bin/conda": "",
		"my tools/micromamba": "MAMBA_EXE", "my tools/conda": "CONDA_EXE",
	} {
		t.Run(path, func(t *testing.T) {
			s, data := inNewCache(t)(""), t.TempDir()
			calls := onlyOnPath(t, s, map[string]string{})
			t.Setenv("MAMBA_EXE", "/since/removed")
			conda := filepath.Join(os.Getenv("HOME"), path)
			writeScript(t, conda, fakeInstaller+"\n"+`/bin/mkdir -p "$4"`)
			if variable != "" {
				t.Setenv(variable, conda)
			}
			_, err := s.jupyter(t.Context())
			e2e.Must(t, errors.Join(err, s.writeKernelSpec(data)))

			// A kernel that VS Code starts has only the variables in its kernel.json.
			var spec struct{ Env map[string]string }
			e2e.Must(t, readJSON(filepath.Join(kernelFolder(data), "kernel.json"), &spec))
			spec.Env["MAMBA_EXE"], spec.Env["CONDA_EXE"] = "", ""
			for name, value := range spec.Env {
				t.Setenv(name, value)
			}
			e2e.Must(t, s.provideTypesetters(t.Context()))
			testkit.Contains(t, calls(), "conda-forge LAB", "conda-forge pandoc", "conda-forge typst")
		})
	}
}

func TestMessagesGiveTheCommandOfTheManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(e2e.Root(t), "docs", "install.md"))
	e2e.Must(t, err)
	command := strings.Split(getMicromamba, ":  ")[1]
	testkit.Contains(t, string(page), "    "+command+"\n")
}

func TestTheCommandForABrokenToolRemovesIt(t *testing.T) {
	s := inNewCache(t)("")
	s.Cache += "'s $cache"
	writeScript(t, s.path(gonb), "exit 1")
	finding := s.diagnoseTool(t.Context(), gonb)
	testkit.Equal(t, "at first", finding.State, Missing)
	_, command, _ := strings.Cut(finding.Detail, ":  ")
	e2e.Succeed(t, t.TempDir(), "sh", "-c", command)
	testkit.Equal(t, "afterwards", s.diagnoseTool(t.Context(), gonb).State, Pending)
}

func TestJupyterIsNeverLeftToChooseThePort(t *testing.T) {
	s := inNewCache(t)("")
	e2e.Must(t, s.installVersion(t.Context()))
	onlyOnPath(t, s, map[string]string{"jupyter-lab": `[ "$1" = --version ] && echo 4.4.0 && exit
/usr/bin/grep '"port":' jupyter_server_config.json; exit 1`})
	err := s.Lab(t.Context(), t.TempDir(), 0, func(Server) { t.Error("the lab opened") })
	if !regexp.MustCompile(`"port": [1-9]`).MatchString(err.Error()) {
		t.Error(err)
	}
}

func TestAJupyterThatNeverListensIsGivenUp(t *testing.T) {
	s := inNewCache(t)("")
	e2e.Must(t, s.installVersion(t.Context()))
	onlyOnPath(t, s, map[string]string{"jupyter-lab": `[ "$1" = --version ] && echo 4.4.0 && exit
exec /bin/sleep 600`})
	usual := startLimit
	startLimit = time.Millisecond
	defer func() { startLimit = usual }()
	err := s.Lab(t.Context(), t.TempDir(), 0, func(Server) { t.Error("the lab opened") })
	testkit.Contains(t, err.Error(), "did not answer in time")
}

func TestAnInterruptedInstallationIsDoneAgainOnceByTwoStarts(t *testing.T) {
	s := inNewCache(t)("")
	onlyOnPath(t, s, map[string]string{"conda": fakeInstaller + "\necho no network; kill $$"})
	_, err := s.jupyter(t.Context())
	testkit.Contains(t, err.Error(), "could not be installed", "no network")

	calls := onlyOnPath(t, s, map[string]string{"conda": "/bin/sleep 0.2\n" + fakeInstaller})
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			_, err := s.jupyter(t.Context())
			testkit.Equal(t, "error", err, nil)
		})
	}
	both.Wait()
	testkit.Equal(t, "installations", strings.Count(calls(), "conda create"), 1)
}

func TestAJupyterThatHasGoneIsReplaced(t *testing.T) {
	s := inNewCache(t)("")
	calls := onlyOnPath(t, s, map[string]string{"jupyter-lab": "echo 4.2.0", "conda": fakeInstaller})
	argv, err := s.jupyter(t.Context())
	e2e.Must(t, errors.Join(err, os.Remove(argv[0])))
	_, err = s.jupyter(t.Context())
	e2e.Must(t, err)
	testkit.Contains(t, calls(), "conda create")
}

func TestMissingGoIsNamed(t *testing.T) {
	s := inNewCache(t)("")
	onlyOnPath(t, s, map[string]string{})
	testkit.Contains(t, s.Kernel(t.Context()).Error(), "the go program was not found", "https://go.dev/dl")
}
