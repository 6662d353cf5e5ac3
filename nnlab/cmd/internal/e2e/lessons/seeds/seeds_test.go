package seeds

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/figure"
)

var takesSeconds = regexp.MustCompile(`(05-backprop|09-tracelink)\.ipynb$`)

// Twenty runs on the kernel would take too long, so the cells become one plain program.
func TestSolutionsPassUnderOtherSeeds(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every notebook 20 times")
	}
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		nb, _ := e2e.Read(t, l.Solution)
		program, checks := compile(t, join(t, nb)), kernel.Checks(nb)[figure.Passed]
		if passed, faults := runShifted(t, program, 0, "twice"); len(faults) > 0 || passed < 2*checks {
			t.Errorf("with each cell run twice, %d of %d checks passed\n%s", passed, 2*checks, strings.Join(faults, "\n"))
		}
		seeds := 20
		if takesSeconds.MatchString(l.Solution) && !e2e.Thorough {
			seeds = 4
		}
		for n := 1; n <= seeds; n++ {
			shift := 1000 * n
			passed, faults := runShifted(t, program, shift)
			if len(faults) > 0 || passed < checks {
				t.Errorf("with %d added to each seed, %d of %d checks passed\n%s", shift, passed, checks, strings.Join(faults, "\n"))
			}
		}
	})
}

// Without this, a fault in join could leave the test above with nothing to find.
func TestOtherSeedsReachTheChecks(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a program")
	}
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lucky.ipynb")
	e2e.WriteNotebook(t, path, e2e.SetUp, `type config struct{ Seed int }
func Seed(n int) int { return n }
func lucky(seed int) exercise.Verdict {
	if seed == 7 { return exercise.Right("") }
	return exercise.Hint("")
}`, "%%\nseed := 7\nnnlab.Show(lucky(seed), lucky(Seed(7)))", "func main() { nnlab.Show(lucky(config{Seed: 7}.Seed)) }")
	nb, _ := e2e.Read(t, path)
	program := compile(t, join(t, nb))
	if passed, faults := runShifted(t, program, 0); passed != 3 || len(faults) != 0 {
		t.Errorf("with its own seeds %d checks passed, want 3; faults: %q", passed, faults)
	}
	if passed, faults := runShifted(t, program, 1); passed != 0 || len(faults) != 3 {
		t.Errorf("with other seeds %d checks passed, want 0; faults: %q", passed, faults)
	}
}

var (
	seed      = regexp.MustCompile(`(\bSeed\(|\bSeed: +|\bseed := )(\d+)`)
	mainStart = regexp.MustCompile(`(?m)^(%%|%main)( .*)?$`)
	notGo     = regexp.MustCompile(`(?m)^([%!].*|func init_zz\(\).*)$`)
)

// join returns a program that runs the cells in order, with $SEED_SHIFT added to
// each seed. Given an argument, it runs each cell twice. Unlike the kernel, it initialises every variable once, at the start.
func join(t *testing.T, nb *ipynb.Notebook) string {
	t.Helper()
	var imports, declarations, calls strings.Builder
	for i, cell := range nb.Cells {
		if cell.Type != ipynb.Code {
			continue
		}
		code := seed.ReplaceAllString(string(cell.Source), "${1}${2}+seedShift")
		if at := mainStart.FindStringIndex(code); at != nil {
			code = code[:at[0]] + "func main() {" + code[at[1]:] + "\n}"
		}
		if name := fmt.Sprintf("cell%d()", i+1); strings.Contains(code, "func main()") {
			code = strings.Replace(code, "func main()", "func "+name, 1)
			fmt.Fprintf(&calls, "for range times { %s }\n", name)
		}
		const clause = "package main;"
		code = notGo.ReplaceAllString(code, "")
		file, err := parser.ParseFile(token.NewFileSet(), fmt.Sprint("cell ", i+1), clause+code, parser.ImportsOnly)
		e2e.Must(t, err)
		end := 0
		for _, declaration := range file.Decls {
			end = int(declaration.End()-file.FileStart) - len(clause)
		}
		imports.WriteString(code[:end] + "\n")
		declarations.WriteString(code[end:] + "\n")
	}
	return fmt.Sprintf("package main\n%s\nvar seedShift, _ = strconv.Atoi(os.Getenv(\"SEED_SHIFT\"))\n%s\nfunc main() {\ntimes := len(os.Args)\n%s}\n", &imports, &declarations, &calls)
}

func compile(t *testing.T, source string) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "joined")
	e2e.Must(t, os.WriteFile(program+".go", []byte(source), 0o666))
	e2e.Go(t, "tool", "goimports", "-w", program+".go")
	e2e.Go(t, "build", "-ldflags=-s -w", "-o", program, program+".go")
	return program
}

func runShifted(t *testing.T, program string, shift int, args ...string) (passed int, faults []string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	cmd.Env = append(cmd.Environ(), fmt.Sprint("SEED_SHIFT=", shift))
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		faults = append(faults, fmt.Sprintf("%v: %s", err, &stderr))
	}
	for line := range strings.Lines(string(out)) {
		says := func(outcome figure.Outcome) bool { return strings.Contains(line, ": "+string(outcome)+".") }
		if says(figure.Failed) || says(figure.Unanswered) {
			faults = append(faults, line)
		} else if says(figure.Passed) {
			passed++
		}
	}
	return passed, faults
}
