package workspace_test

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func winnerTakesAll(u workspace.Unit) float64 {
	if u.Input > u.Rival {
		return 1
	}
	return 0
}

func moveCloser(c workspace.Connection) float64 {
	return c.Eta * c.Receiver * (c.Sender/c.AllSenders - c.Weight)
}

var _ = workspace.Define("competitive", winnerTakesAll, moveCloser)

func ExampleDefine() {
	ws := workspace.NewOwn("competitive", 1)
	input, output := ws.InsertLayer("input", 4, 1), ws.InsertLayer("output", 1, 1)
	tract := ws.InsertTract(output, input)
	ws.Train(100, pattern.Draw("##.."))
	fmt.Printf("%.2f\n", tract.Weights())
	// Output: [[0.50 0.50 0.00 0.00]]
}

var _ = workspace.Define("noisy", func(u workspace.Unit) float64 { return u.Activation/2 + u.Input + u.Chance },
	func(c workspace.Connection) float64 { return c.Eta * (c.Target - c.Receiver) * c.Sender })

func sampleOwn() *workspace.Own {
	ws := workspace.NewOwn("noisy", 1)
	input, output := ws.InsertLayer("input", 3, 1), ws.InsertLayer("output", 3, 1)
	ws.InsertTract(output, input)
	ws.InsertTract(output, output)
	output.Set(workspace.Target, 1, 0, 1)
	ws.Train(1, pattern.Draw("#.#"), pattern.Draw(".##"))
	return ws
}

func TestOwnRulesWorkedByHand(t *testing.T) {
	ws := workspace.NewOwn("competitive", 1)
	ws.Params.Eta = 0.5
	input, output := ws.InsertLayer("input", 3, 1), ws.InsertLayer("output", 3, 1)
	tract := ws.InsertTract(output, input)
	tract.SetWeights(matrix.Matrix{{0.25, 0, 9}, {0.25, 0.25, 1}, {1, 1, 1}})
	input.TurnOn()
	input.Node(2).Deactivate()
	output.Node(2).Deactivate()
	ws.ActStep()
	ws.Learn()
	testkit.Equal(t, "activations", output.Activations(), []float64{0, 1, 0})
	testkit.Equal(t, "weights", tract.Weights(), matrix.Matrix{{0.25, 0, 9}, {0.375, 0.375, 1}, {1, 1, 1}})
}

func TestOwnRulesAreFoundAgainByName(t *testing.T) {
	constant := func(value float64) {
		workspace.Define("changing", func(workspace.Unit) float64 { return value }, moveCloser)
	}
	constant(0.25)
	ws := workspace.NewOwn("changing", 1)
	layer := ws.InsertLayer("layer", 2, 1)
	ws.InsertTract(layer, layer)
	path := filepath.Join(t.TempDir(), "own.nnlab")
	ws.Save(path)
	constant(0.75)
	for _, later := range []*workspace.Own{testkit.Kept(t, ws), workspace.Open[workspace.Own](path)} {
		later.ActStep()
		later.Learn()
		testkit.Equal(t, "activations", later.Layer("layer").Activations(), []float64{0.75, 0.75})
		testkit.Equal(t, "a node's weight onto itself", later.Tracts()[0].Weight(1, 1), 0)
	}
	constant(math.NaN())
	testkit.Stops(t, "your activation rule gave NaN", ws.ActStep)
	testkit.Stops(t, "your learning rule made a weight NaN", ws.Learn)
	testkit.Stops(t, "the mouse cannot drive", func() { ws.Workbench() })
	testkit.Stops(t, `no rules called "unknown"`, func() { workspace.NewOwn("unknown") })

	var file bytes.Buffer
	other := workspace.New("Own: unknown", 1)
	other.InsertLayer("layer")
	mistake.Check(other.Write(&file))
	testkit.Stops(t, "workspace.Define", mistake.Must(workspace.Read(&file)).ActStep)
}

func TestWatchingIsTraining(t *testing.T) {
	trained, watched := sampleOwn(), sampleOwn()
	patterns := []pattern.Pattern{pattern.Draw("#..").Named("left"), pattern.Draw("..#").Named("right")}
	trained.Train(101, patterns...)
	testkit.Contains(t, watched.Watch(101, patterns...).Description(), "heat map")
	testkit.Equal(t, "weights", watched.Tracts()[0].Weights(), trained.Tracts()[0].Weights())
}
