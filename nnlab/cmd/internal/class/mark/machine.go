package mark

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// A machine is the [cells.Machine] for one notebook. All that passes from cell to cell is
// files, so a program with the same files gives the same run, and is run once for a whole class.
type machine struct {
	*Marker
	ctx   context.Context
	files manifest
	saved int64 // how many bytes its cells have written
	fresh bool  // it has had to run something

	plan      cells.Plan
	rehearses bool // it only lists its programs, as if all went well
	rehearsed []cells.Program

	// These are about the present cell.
	skip   func(cells.Program) bool
	result sandbox.Result
	wrote  bool

	failure error // what went wrong that is no fault of the notebook's
}

// The files of the kernel's folder. Only the first lasts.
var (
	keptFile     = sandbox.Kernel + "/" + cell.KeptFile
	declaredFile = sandbox.Kernel + "/" + cell.DeclaredFile
)

// Do ignores commands, such as !ls: there is no shell in the sandbox.
func (m *machine) Do([]cells.Command) error { return nil }

func (m *machine) Print(string) {}

func (m *machine) HasOtherFiles() bool { return false }

func (m *machine) AddImports(source string) (string, error) {
	return remembered(m.store, []string{"imports", m.Builder.Version, source}, func() (string, error) {
		goimports := exec.CommandContext(m.ctx, m.Goimports, "-srcdir", filepath.Join(m.Builder.Toolkit, "main.go"))
		goimports.Dir, goimports.Stdin = m.Builder.Toolkit, strings.NewReader(source)
		goimports.Env = append(goimports.Environ(), "GOWORK=off", "GOPROXY=off", "PATH="+filepath.Dir(m.Builder.Go))
		settled, err := goimports.Output()
		return string(settled), err
	})
}

// A run is what is remembered of running a program among some files.
type run struct {
	BuildErrors string
	sandbox.Result
	Left manifest
}

func (m *machine) Run(program cells.Program) cells.Outcome {
	m.result, m.wrote = sandbox.Result{}, false
	if m.skip(program) {
		return cells.Outcome{}
	}
	if m.rehearses {
		m.rehearsed = append(m.rehearsed, program)
		return cells.Outcome{}
	}
	given := maps.Clone(m.files)
	if len(program.Declared) == 0 {
		delete(given, keptFile) // so students whose nets differ still share this run
	}
	key := []string{"run", m.Builder.Version, fmt.Sprint(m.Sandbox.Limits, program.Declared, given), program.Source}
	r, err := remembered(m.store, key, func() (run, error) { return m.runAfresh(program, given) })
	if refusal, ok := errors.AsType[buildFailure](err); ok && m.ctx.Err() == nil {
		return cells.Outcome{BuildErrors: refusal.Error()}
	} else if err != nil {
		m.failure = err
		return cells.Outcome{Interrupted: true}
	}
	m.result = r.Result
	if r.BuildErrors == "" && r.Exit == "" {
		m.keep(given, r.Left)
	}
	return cells.Outcome{BuildErrors: r.BuildErrors, Exit: m.result.Exit, Mistake: r.Mistake, Crash: crashIn(r.Result), LeftEarly: r.LeftEarly}
}

var crashStart = regexp.MustCompile(`(?m)^(panic|fatal error): `)

func crashIn(r sandbox.Result) string {
	if at := crashStart.FindStringIndex(r.Stderr); at != nil && r.Exit != "" {
		return r.Stderr[at[0]:]
	}
	return ""
}

// keep takes over the files that a cell has left, unless the notebook has written too much in all.
func (m *machine) keep(given, left manifest) {
	const disksPerNotebook = 5
	for path, file := range left {
		if given[path] != file {
			m.saved += file.Size
		}
	}
	m.wrote = !maps.Equal(given, left)
	if m.wrote && m.saved > disksPerNotebook*m.Sandbox.Limits.Disk {
		m.result.Exit, m.result.Stopped = "signal: killed", sandbox.TooMuchDisk
		return
	}
	maps.DeleteFunc(m.files, func(path string, _ stored) bool { return given[path] != stored{} })
	maps.Copy(m.files, left)
}

// A buildFailure is one such as an unknown import, or a program too large to compile. It is not remembered, since the cause may pass.
type buildFailure struct{ error }

func (m *machine) runAfresh(program cells.Program, given manifest) (r run, err error) {
	m.fresh = true
	binary, turn, err := m.build(program)
	switch {
	case errors.As(err, new(builds.CompileError)):
		return run{BuildErrors: err.Error()}, nil
	case errors.As(err, new(*fs.PathError)), strings.Contains(fmt.Sprint(err), syscall.ENOSPC.Error()):
		return r, err
	case err != nil:
		return r, buildFailure{err}
	}
	files, err := m.store.load(given)
	if err != nil {
		return r, err
	}
	// A cell reads its own source only to count lines. It must not see the hidden ones.
	for name := range program.Cells {
		files[sandbox.Kernel+"/"+name] = []byte(strings.Repeat("\n", 10_000))
	}
	files[sandbox.Kernel+"/main.go"] = nil
	for _, name := range slices.Sorted(maps.Keys(program.Declared)) {
		files[declaredFile] = fmt.Appendln(files[declaredFile], program.Declared[name], name)
	}
	r.Result, err = m.Sandbox.Run(m.ctx, binary, turn, files)
	if err != nil {
		return r, err
	}
	maps.DeleteFunc(r.Files, func(path string, _ []byte) bool {
		return strings.HasPrefix(path, sandbox.Kernel+"/") && path != keptFile
	})
	r.Left, err = m.store.save(r.Files)
	return r, err
}
