package kernel

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/display"
)

// A machine is the [requests.Machine] for one run of a cell.
type machine struct {
	ctx context.Context
	*notebook
	area *output.Area
}

func (m *machine) Print(text string) { m.area.Print("stdout", []byte(text)) }

func (m *machine) HasOtherFiles() bool { return false }

func (m *machine) AddImports(source string) (string, error) {
	return "package main\n" + m.library.MissingImports(source), nil
}

// crashes are the ends that the page finds before Go does.
var crashes = map[string]string{
	"out of memory":  "the cell needs more memory than the 1 GB that it can have in a browser: make the job smaller",
	"stack overflow": "a function calls itself without end, or more deeply than a browser allows",
}

func (m *machine) Run(program cells.Program) cells.Outcome {
	args, err := argumentsIn(program.Commands)
	if err != nil {
		return cells.Outcome{BuildErrors: err.Error()}
	}
	files := program.Files()
	files["main.go"] = "" // tells nnlab.Run that this is a cell
	if program.IsTest {
		delete(files, "main.go")
		os.Remove(m.ownFolder + "/main.go")
	}
	built, turn, err := m.builder.build(m.ctx, program)
	if err == nil {
		err = writeFiles(m.ownFolder, files)
	}
	if err != nil {
		return cells.Outcome{BuildErrors: err.Error(), Interrupted: m.ctx.Err() != nil}
	}

	stderr := &output.Stderr{Area: m.area}
	exit := m.commandFor(built, turn, args).run(m.ctx, func(stream string, data []byte) {
		switch stream {
		case "stderr":
			stderr.Print(data)
		case display.ShownPipe:
			m.area.ShowLine(data)
		default:
			m.area.Print(stream, data)
		}
	})
	outcome := requests.Outcome(program, m.ownFolder, exit, stderr)
	outcome.Interrupted = exit != "" && m.ctx.Err() != nil
	if crashes[exit] != "" {
		outcome.Mistake = crashes[exit]
	}
	return outcome
}

func (m *machine) commandFor(program string, turn int, args []string) command {
	env := map[string]string{
		"HOME": "/home", "NNLAB_CACHE": "/site/cache", backend.ProgramEnv: "/site/nnlab", cell.RelayEnv: "1",
		"GONB_TMP_DIR": m.ownFolder, "GONB_PIPE": os.DevNull, "JPY_SESSION_NAME": m.notebookFolder + "/", turnEnv: fmt.Sprint(turn),
	}
	maps.Copy(env, m.environment)
	return command{Program: program, Args: append([]string{m.ownFolder + "/cell"}, args...), Env: env, Folder: m.workFolder}
}

// turnEnv names the variable that tells a batch which of its programs to run.
const turnEnv = "NNLAB_TURN"

// sourceOf returns a whole program.
func sourceOf(batch cells.Batch) string {
	if batch[0].IsTest {
		return withTestMain(batch[0])
	}
	source := batch.Source("nnlabTurn") + "\n" + cells.Main + "\n"
	if len(batch) == 1 {
		return source
	}
	return withImports(source, `nnlabOS "os"; nnlabStrconv "strconv"`) + `var nnlabTurn, _ = nnlabStrconv.Atoi(nnlabOS.Getenv("` + turnEnv + `"))`
}

func withImports(source, imports string) string {
	return strings.Replace(source, "import (", "import ("+imports+";", 1)
}

// withTestMain gives a program the main that go test would write.
func withTestMain(program cells.Program) string {
	var tests, benchmarks string
	for _, match := range testFunction.FindAllStringSubmatch(program.Source, -1) {
		if entry := fmt.Sprintf("{%q, %[1]s},", match[1]); strings.HasPrefix(match[1], "Test") {
			tests += entry
		} else {
			benchmarks += entry
		}
	}
	source := withImports(program.Source, `nnlabRegexp "regexp"; nnlabTesting "testing"`)
	return source + fmt.Sprintf("\nfunc main() { nnlabTesting.Main(nnlabRegexp.MatchString, "+
		"[]nnlabTesting.InternalTest{%s}, []nnlabTesting.InternalBenchmark{%s}, nil) }\n", tests, benchmarks)
}

var testFunction = regexp.MustCompile(`func ((?:Test|Benchmark)\w*)\(\w+ \*testing\.[TB]\)`)
