package workspace_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// What must hold in every paradigm.

// samples makes a workspace of each paradigm that is in the middle of its work.
// Its last layer receives a tract.
var samples = map[string]func() *workspace.Workspace{
	"Hopfield (lab)":       func() *workspace.Workspace { return sampleHopfield(hopfield.Lab).Workspace },
	"Hopfield (syllabus)":  func() *workspace.Workspace { return sampleHopfield(hopfield.Syllabus).Workspace },
	"Hopfield (Griffioen)": func() *workspace.Workspace { return sampleHopfield(hopfield.Griffioen).Workspace },
	"Kohonen":              func() *workspace.Workspace { return sampleKohonen().Workspace },
	"CALM":                 func() *workspace.Workspace { return sampleCALM().Workspace },
	"Backprop":             func() *workspace.Workspace { return sampleBackprop().Workspace },
	"MacGregor":            func() *workspace.Workspace { return sampleMacGregor().Workspace },
	"TraceLink":            func() *workspace.Workspace { return sampleTraceLink().Workspace },
	"Own: noisy":           func() *workspace.Workspace { return sampleOwn().Workspace },
}

func inEachParadigm(t *testing.T, test func(*testing.T, *workspace.Workspace)) {
	t.Helper()
	testkit.Equal(t, "paradigms with a sample", slices.Sorted(maps.Keys(samples)), slices.Sorted(slices.Values(append(workspace.Paradigms(), "Own: noisy"))))
	for name, sample := range samples {
		t.Run(name, func(t *testing.T) { test(t, sample()) })
	}
}

// future gives commands of every kind and writes down all that follows.
func future(ws *workspace.Workspace, format func(float64) string) string {
	var log strings.Builder
	write := func(name string, values []float64) {
		log.WriteString(name + ":")
		for _, v := range values {
			log.WriteString(" " + format(v))
		}
		log.WriteString("\n")
	}
	for _, command := range []func(){ws.ActStep, ws.Learn, ws.ActCycle, func() { ws.Tracts()[0].Lesion(0.5) }, ws.Reset, ws.ActCycle, ws.Learn} {
		command()
		for _, l := range ws.Layers() {
			write(l.Name(), l.Activations())
		}
	}
	for _, tract := range ws.Tracts() {
		write("weights", slices.Concat(tract.Weights()...))
	}
	return log.String()
}

func exactly(v float64) string { return fmt.Sprint(v) }

func TestAKeptOrSavedWorkspaceGoesOnIdentically(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		var file bytes.Buffer
		mistake.Check(ws.Write(&file))
		opened, kept, copied := mistake.Must(workspace.Read(&file)), testkit.Kept(t, ws), workspace.Copy(ws)
		testkit.Equal(t, "opened figure", opened.Figure(), ws.Figure())
		want := future(ws, exactly)
		testkit.Equal(t, "opened", future(opened, exactly), want)
		testkit.Equal(t, "kept", future(kept, exactly), want)
		testkit.Equal(t, "copied", future(copied, exactly), want)
	})
}

var addFixtures = flag.Bool("add-fixtures", false, "write a saved file for each paradigm that has none")

// The files in testdata stand for students' work. They are never written again.
func TestFilesOfEveryReleaseStillOpen(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		stem := filepath.Join("testdata", strings.NewReplacer(" (", "-", ")", "", ": ", "-").Replace(strings.ToLower(ws.Paradigm())))
		paths := mistake.Must(filepath.Glob(stem + "-v*.nnlab"))
		if len(paths) == 0 {
			if !*addFixtures {
				t.Fatal("there is no saved file: run this test with -add-fixtures")
			}
			ws.Save(stem + "-v1.nnlab")
			mistake.Check(os.WriteFile(stem+"-v1.nnlab.txt", []byte(future(ws, figure.Format)), 0o644))
		}
		for _, path := range paths {
			opened := mistake.Must(workspace.Read(bytes.NewReader(mistake.Must(os.ReadFile(path)))))
			testkit.Equal(t, path, future(opened, figure.Format), string(mistake.Must(os.ReadFile(path+".txt"))))
		}
	})
}

func TestHeldNodesKeepTheirActivation(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		last := ws.Layers()[len(ws.Layers())-1]
		clamped, deactivated := last.Node(0), last.Node(1)
		last.Unclamp()
		last.Reactivate()
		last.TurnOn()
		clamped.Clamp()
		deactivated.Deactivate()
		on := clamped.Activation()
		weightsOnto := func() (weights []float64) {
			for _, tract := range ws.Tracts() {
				if tract.To() == last {
					weights = append(weights, tract.Weights()[1]...)
				}
			}
			return weights
		}
		before := weightsOnto()
		for _, command := range []func(){ws.ActCycle, ws.Learn, ws.Reset, ws.ActCycle} {
			command()
			testkit.Equal(t, "held activations", []float64{clamped.Activation(), deactivated.Activation()}, []float64{on, on})
		}
		testkit.Equal(t, "weights onto the deactivated node", weightsOnto(), before)
		testkit.Equal(t, "flags", []bool{clamped.IsClamped(), clamped.IsDeactivated(), deactivated.IsDeactivated()}, []bool{true, false, true})
	})
}

func TestEveryPartCanBeShown(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		last := ws.Layers()[len(ws.Layers())-1]
		testkit.Contains(t, ws.Figure().String(), ws.Paradigm(), "tract to "+last.Name())
		testkit.Contains(t, last.Figure().String(), last.Name())
		testkit.Contains(t, last.Node(0).Figure().String(), "Activation", "default", "range", "clamped")
		testkit.Contains(t, last.Node(0).Weights().String(), "Weights onto node 0 of "+last.Name())
		testkit.Contains(t, ws.Tracts()[0].Figure().Description(), "heat map")
	})
}
