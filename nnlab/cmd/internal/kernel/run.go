package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// A run is the [cells.Machine] for one request to execute a cell.
type run struct {
	ctx   context.Context
	gonb  *gonb
	asked message
	area  *output.Area
}

// The names that a program has in GoNB's folder, beside GoNB's own main.go.
const (
	programFile = "cells.go"
	testFile    = "cells_test.go"
)

// launcher stands where GoNB expects the program, which goshim has named "cell". It gives
// the relay all output, since GoNB would split letters, lose displays and never hold back a flood.
const launcher = `#!/bin/sh
here=$GONB_TMP_DIR
printf %s "$GONB_PIPE" >"$here/` + gonbPipeFile + `"
export ` + cell.RelayEnv + `=1 ` + backend.StandbyEnv + `="$here/` + standbyName + `" GONB_PIPE="$here/` + gonbuiPipe + `"
exec "$here/cell" "$@" >"$here/stdout" 2>"$here/stderr"
`

// plainLauncher leaves the output to GoNB, for its %capture.
const plainLauncher = "#!/bin/sh\nexec \"$GONB_TMP_DIR/cell\" \"$@\"\n"

func (r *run) in(name string) string { return filepath.Join(r.gonb.dir, name) }

func (r *run) Print(text string) { r.area.Print("stdout", []byte(text)) }

func (r *run) Do(commands []cells.Command) error { return r.execute(lines(commands)) }

func (r *run) RunForeign(cell string) error { return r.execute(cell) }

func lines(commands []cells.Command) string {
	var text strings.Builder
	for _, command := range commands {
		fmt.Fprintln(&text, command)
	}
	return text.String()
}

func (r *run) HasOtherFiles() bool {
	entries, _ := os.ReadDir(r.gonb.dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return strings.HasSuffix(e.Name(), ".go") && e.Name() != "main.go" && e.Name() != "main_test.go"
	})
}

func (r *run) AddImports(source string) (string, error) {
	goimports := exec.CommandContext(r.ctx, r.gonb.programs.Goimports, "-srcdir", r.in("main.go"))
	goimports.Dir, goimports.Env, goimports.Stdin = r.gonb.dir, r.gonb.env, strings.NewReader(source)
	settled, err := goimports.Output()
	return string(settled), err
}

// exit matches how GoNB says that a program has failed.
var exit = regexp.MustCompile(`^(\^C\n)?(exit status \d+|signal: .*)\n?$`)

func (r *run) Run(program cells.Program) cells.Outcome {
	if r.gonb.interrupted.Load() {
		return cells.Outcome{Interrupted: true}
	}
	files := r.filesOf(program)
	defer func() {
		for name := range files {
			os.Remove(r.in(name))
		}
	}()
	var err error
	for name, text := range files {
		err = errors.Join(err, writeRunnable(r.in(name), text))
	}
	pipes, pipesErr := openPipes(r.gonb.dir, r.area)
	if err := errors.Join(err, pipesErr); err != nil {
		pipes.close()
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return cells.Outcome{BuildErrors: "the kernel cannot write its files, so the disk may be full (" + cause + ")"}
	}
	r.gonb.renewStandby(r.ctx)
	failure := r.execute(lines(program.Commands) + cells.Main)
	r.gonb.renewStandby(r.ctx) // which also stops a job that the cell has left behind
	pipes.close()

	switch {
	case failure == nil:
		return requests.Outcome(program, r.gonb.dir, "", &pipes.errors)
	case exit.MatchString(failure.Error()):
		outcome := requests.Outcome(program, r.gonb.dir, failure.Error(), &pipes.errors)
		outcome.Interrupted, outcome.Limits = r.gonb.interrupted.Load(), os.Getenv("NNLAB_LIMITS")
		return outcome
	}
	return cells.Outcome{BuildErrors: failure.Error()}
}

// filesOf returns the files that a program needs in GoNB's folder, by their names.
func (r *run) filesOf(program cells.Program) map[string]string {
	files, binary := program.Files(), filepath.Base(r.gonb.dir)
	if program.IsTest {
		files[testFile] = program.Source
	} else {
		files[programFile] = program.Source
	}
	files[binary] = launcher
	if slices.ContainsFunc(program.Commands, func(c cells.Command) bool { return c.Name == "%capture" }) {
		files[binary] = plainLauncher
	}
	return files
}

// execute has GoNB run code as it is, and returns its error.
func (r *run) execute(code string) error {
	asked := r.asked
	var client struct {
		CanAsk bool `json:"allow_stdin"`
	}
	_ = json.Unmarshal(asked.content, &client)
	asked.content = output.JSON(map[string]any{"code": code, "silent": true, "store_history": false, "allow_stdin": client.CanAsk})
	reply, err := r.gonb.ask(r.ctx, asked, func(m message) { r.show(m, strings.HasSuffix(code, cells.Main)) })
	var outcome struct{ Status, Evalue string }
	if err == nil && json.Unmarshal(reply.content, &outcome) == nil && outcome.Status == "error" {
		return errors.New(outcome.Evalue)
	}
	return err
}

// show puts one of GoNB's own outputs under the cell.
func (r *run) show(m message, isProgram bool) {
	var content struct {
		Name, Text string
		Transient  struct {
			ID string `json:"display_id"`
		}
	}
	_ = json.Unmarshal(m.content, &content) // what lacks these is still shown
	switch m.kind() {
	case ipynb.Stream:
		if !isProgram || !exit.MatchString(content.Text) {
			r.area.Print(content.Name, []byte(content.Text))
		}
	case ipynb.Display, output.Update:
		r.area.Show(output.Display{ID: content.Transient.ID, Content: m.content})
	case "comm_open", "comm_msg", "comm_close":
		r.gonb.passOn(outputs, m)
	}
}
