package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func ExampleNewHopfield() {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	layer := ws.InsertLayer("picture", 5, 3)
	ws.InsertTract(layer, layer)
	layer.Draw(
		"#####",
		"..#..",
		"..#..")
	ws.Learn()

	layer.Rect(0, 0, 5, 1).Clamp() // keep the top row, and scramble the rest
	layer.Reset()
	ws.ActCycle()
	fmt.Println(layer.Pattern())
	// Output:
	// #####
	// ..#..
	// ..#..
}

func ExampleNewBackprop() {
	ws := workspace.NewBackprop(1)
	ws.Params.Eta = 2
	input, output := ws.InsertLayer("input", 2, 1), ws.InsertLayer("output", 1, 1)
	ws.InsertTract(output, input)
	input.SetActivation(1, 0)
	output.Set(workspace.Target, 0.8)
	for range 100 {
		ws.Upsweep()
		ws.Downsweep()
	}
	fmt.Printf("%.3f\n", output.Node(0).Activation())
	// Output: 0.800
}

func ExampleOpen() {
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "mine.nnlab")

	ws := workspace.NewHopfield(hopfield.Griffioen)
	ws.InsertLayer("row", 4, 1).Draw("#..#")
	ws.Save(path)

	again := workspace.Open[workspace.Hopfield](path)
	fmt.Println(again.Layer("row").Pattern())
	// Output: #..#
}
