//go:build !js

package workbench

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"go/format"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

var awkwardNames = []string{"input", "Hidden layer", "</script><b>", "for", "ws", "\"`\\\n%%", "é", "2nd", "layer1", "drawing A", "true"}

func oneOf[T any](chance *random.Stream, choices ...T) T { return choices[chance.IntN(len(choices))] }

// anyAction is what a student might do next, mistakes included.
func anyAction(chance *random.Stream, b *bench) Action {
	a := Action{Do: oneOf(chance, append(slices.Sorted(maps.Keys(actions)), "paint", "paint", "command", "command", "command", "command")...)}
	switch {
	case len(b.Layers()) == 0 && b.ws().has(insertBrain) && chance.IntN(6) == 0:
		return press(nameOf(insertBrain))
	case len(b.Layers()) < 2 && chance.IntN(3) == 0 && (b.hopfield() == nil || chance.IntN(9) == 0), len(b.Layers()) == 0 && chance.IntN(4) > 0:
		a.Do = "insert layer"
	case len(b.Tracts()) == 0 && chance.IntN(2) == 0:
		a.Do = "insert tract"
	case b.backprop() == nil && slices.Contains([]string{"keep case", "load case", "discard case", "downsweep", "train"}, a.Do) && chance.IntN(6) > 0:
		a.Do = "command"
	case (a.Do == "new" || a.Do == "insert layer") && chance.IntN(6) > 0:
		a.Do = "play"
	}
	return withAnyDetails(chance, b, a)
}

func withAnyDetails(chance *random.Stream, b *bench, a Action) Action {
	a.Layer, a.Index, a.On = chance.IntN(max(1, len(b.Layers()))), chance.IntN(2), chance.IntN(3) > 0
	a.Typed = []string{oneOf(chance, "1", "0", "0,5", "-1", "-0", "2", "30", "1e-7", "x")}
	a.Name = oneOf(chance, workspace.Inspect(b.Workspace).Variables...).Name
	switch a.Do {
	case "new":
		a.Name = b.Paradigm()
	case "insert layer":
		a.Name, a.Typed = oneOf(chance, awkwardNames...), []string{oneOf(chance, "2", "5"), oneOf(chance, "1", "3")}
	case "insert tract":
		a.Typed = a.Typed[:chance.IntN(2)]
	case "paint", "weight":
		a.Nodes = []int{chance.IntN(2), chance.IntN(oneOf(chance, 2, 6))}
	case "nodes", "variable":
		if a.X, a.Width, a.Height = chance.IntN(2), chance.IntN(3), 1; a.Do == "nodes" {
			a.Name = nameOf(oneOf(chance, nodeCommands...))
		}
	case "workspace parameter", "layer parameter", "tract parameter":
		set := oneOf(chance, b.parameterSets()...)
		a.Do, a.Index, a.Name = set.action.Do, set.action.Index, oneOf(chance, params.Of(set.value)...).Name
	case "command":
		a.Name = oneOf(chance, b.commands()...).Name
	case "play", "train":
		a.Times = 1 + chance.IntN(3)
	}
	return a
}

func fiddle(chance *random.Stream, s *Session, steps int) {
	for range steps {
		switch a := anyAction(chance, s.bench); chance.IntN(12) {
		case 0:
			s.Undo()
		case 1:
			mistake.Check(s.Redo())
		case 2:
			s.work = 2 * workPerReplay // as after a slow command
			_ = s.Do(a)
		case 3, 4:
			_, _ = s.Do(a), s.Continue(a)
		default:
			_ = s.Do(a)
		}
	}
}

var learnedName = regexp.MustCompile(`"Name":"\w+",("Drawing")`)

// stateIn is all that a workspace file holds, down to its random stream, but for
// the name of a learned drawing: the code gives it as soon as it can.
func stateIn(file []byte) string {
	return learnedName.ReplaceAllString(string(mistake.Must(io.ReadAll(mistake.Must(gzip.NewReader(bytes.NewReader(file)))))), "$1")
}

const programHead = `package main

import (
	"bytes"
	"encoding/base64"
	"fmt"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

var nnlab = struct{ Show func(any) }{func(any) {}}

func open[W any](text string) *W {
	file, _ := base64.StdEncoding.DecodeString(text)
	w, _ := workspace.Read(bytes.NewReader(file))
	return workspace.Inspect(w).Typed.(*W)
}

func report(w *workspace.Workspace) {
	var file bytes.Buffer
	w.Write(&file)
	fmt.Println(base64.StdEncoding.EncodeToString(file.Bytes()))
}

func main() {}
`

func usedShelf(b *bench) string {
	if len(b.lesson.cases) > 0 {
		return "_, _, _ = drawings, caseInputs, caseTargets"
	}
	return "_ = drawings"
}

func TestTheCodeCompilesAndGivesTheSameState(t *testing.T) {
	const sessionsPerParadigm = 16
	chance, program := random.New(1), programHead
	var sessions []*Session
	for _, paradigm := range workspace.Paradigms() {
		for i := range sessionsPerParadigm {
			// A first session stands for the cell that makes the workspace.
			cell := sessionOf(workspace.New(paradigm, i).Workbench())
			fiddle(&chance, cell, []int{0, 3, 0, 25}[i%4])
			s := sessionOf(cell.bench.Workbench(pattern.Draw("#.", "..", ".#").Named(oneOf(&chance, awkwardNames[:2]...)[:2])))
			fiddle(&chance, s, 60)
			code, standsAlone := strings.CutPrefix(s.bench.code(), "%%\n")
			if !standsAlone {
				kind := reflect.TypeOf(s.bench.ws().value).Elem()
				code = fmt.Sprintf("ws := open[%v](%q)\n%s", kind, base64.StdEncoding.EncodeToString(fileOf(cell.bench.Workspace)), code)
			}
			program += "\nfunc init() {" + indent("\n"+code+s.bench.shelfCode()+usedShelf(s.bench)+"\nreport(ws.Workspace)") + "\n}\n"
			sessions = append(sessions, s)
		}
	}
	testkit.Equal(t, "as gofmt writes it", string(mistake.Must(format.Source([]byte(program)))) == program, true)
	testkit.Contains(t, program, "for range", ":= open[", ".Draw(\n", "SetPattern(drawing", "ws.Test(", "InsertLearningTract(", "InsertBrain()",
		"ws.LayerParams(", "ws.TractParams(", "ws.Params.", "Set(workspace.Target", "caseInputs", ".Rect(", ".SetWeight(", ".Lesion(", ".AddNoise(")

	path := filepath.Join(t.TempDir(), "main.go")
	e2e.Must(t, os.WriteFile(path, []byte(program), 0o666))
	reports := strings.Fields(e2e.Go(t, "run", path))
	testkit.Equal(t, "reports", len(reports), len(sessions))
	for i, report := range reports {
		b := sessions[i].bench
		testkit.Equal(t, b.code(), stateIn(mistake.Must(base64.StdEncoding.DecodeString(report))), stateIn(fileOf(b.Workspace)))
	}
}

func TestUndoMistakesAndReloadsAreExact(t *testing.T) {
	testkit.Property(t, func(rt *rapid.T) {
		chance := random.New(rapid.Int().Draw(rt, "seed"))
		start := startOf(workspace.New(rapid.SampledFrom(workspace.Paradigms()).Draw(rt, "paradigm"), 1).Workbench())
		s := New(start)
		fiddle(&chance, s, 25)
		before := stateIn(fileOf(s.bench.Workspace))
		code := s.bench.code()

		var history []Action
		mistake.Check(json.Unmarshal(mistake.Must(json.Marshal(s.History())), &history))
		reloaded := New(start)
		do(t, reloaded, history...)
		testkit.Equal(t, "reloaded", stateIn(fileOf(reloaded.bench.Workspace)), before)

		if err := s.Do(anyAction(&chance, s.bench)); err == nil {
			after := stateIn(fileOf(s.bench.Workspace))
			s.Undo()
			mistake.Check(s.Redo())
			testkit.Equal(t, "redone", stateIn(fileOf(s.bench.Workspace)), after)
			s.Undo()
		} else if mistake.IsBug(err) || strings.Contains(err.Error(), "runtime error") || strings.Contains(err.Error(), "reflect") {
			rt.Fatalf("a crash in place of a sentence: %v", err)
		}
		testkit.Equal(t, "taken back", stateIn(fileOf(s.bench.Workspace)), before)
		testkit.Equal(t, "same code", s.bench.code() == code, true)
		for _, tab := range []string{"Draw", "Select", "Weights", "Parameters"} {
			variable := oneOf(&chance, workspace.Inspect(s.bench.Workspace).Variables...).Name
			mistake.Must(json.Marshal(s.View(Focus{tab, variable, Area{1, 1, 0, 1, 1}, Place{0, 3}, &Place{0, 1}})))
		}
		testkit.Equal(t, "looked at", stateIn(fileOf(s.bench.Workspace)), before)
	})
}
