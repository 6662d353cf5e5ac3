package workspace_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func saved(ws *workspace.Workspace) []byte {
	var file bytes.Buffer
	mistake.Check(ws.Write(&file))
	return file.Bytes()
}

func unpack(file []byte) []byte {
	return mistake.Must(io.ReadAll(mistake.Must(gzip.NewReader(bytes.NewReader(file)))))
}

func pack(text []byte) *bytes.Buffer {
	var file bytes.Buffer
	packed := mistake.Must(gzip.NewWriterLevel(&file, gzip.NoCompression))
	mistake.Must(packed.Write(text))
	mistake.Check(packed.Close())
	return &file
}

func treeOf(file []byte) (tree any) {
	mistake.Check(json.Unmarshal(unpack(file), &tree))
	return tree
}

// walk visits every field of some JSON and the first items of its lists, with a way to change each.
func walk(tree any, path string, visit func(path string, value any, set func(any))) {
	switch node := tree.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(node)) {
			visit(path+"."+name, node[name], func(v any) { node[name] = v })
			walk(node[name], path+"."+name, visit)
		}
	case []any:
		for i := range min(len(node), 2) {
			visit(path, node[i], func(v any) { node[i] = v })
			walk(node[i], path, visit)
		}
	}
}

func fieldsOf(file []byte) map[string]bool {
	fields := map[string]bool{}
	walk(treeOf(file), "", func(path string, _ any, _ func(any)) { fields[path] = true })
	return fields
}

func TestTheFileKeepsItsFieldNames(t *testing.T) {
	for _, path := range mistake.Must(filepath.Glob("testdata/*-v1.nnlab")) {
		released := mistake.Must(os.ReadFile(path))
		now := fieldsOf(saved(mistake.Must(workspace.Read(bytes.NewReader(released)))))
		for field := range fieldsOf(released) {
			if !now[field] {
				t.Errorf("%s has the field %s, which is no longer written", path, field)
			}
		}
	}
}

func TestNoDamageCrashesNnlab(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		tree := treeOf(saved(ws))
		walk(tree, "", func(path string, value any, set func(any)) {
			defer set(value)
			damages := []any{nil, -1, 0, 99, []any{}}
			if list, ok := value.([]any); ok && len(list) > 0 {
				damages = []any{nil, []any{}, list[1:], append(slices.Clone(list), list[0])}
			}
			for _, damage := range damages {
				set(damage)
				err := mistake.CatchAll(func() {
					opened := mistake.Must(workspace.Read(pack(mistake.Must(json.Marshal(tree)))))
					opened.ActStep()
					opened.Learn()
					opened.Figure()
				})
				if mistake.IsBug(err) {
					t.Errorf("with %s as %v: %v", path, damage, err)
				}
			}
		})
	})
}

// large has just over a million weights, and has learned.
func large(paradigm string) *workspace.Workspace {
	ws := workspace.New(paradigm, 1)
	from, to := ws.InsertLayer("from", 100, 20), ws.InsertLayer("to", 32, 16)
	ws.InsertTract(to, from)
	from.Rect(0, 0, 7, 9).TurnOn()
	from.Clamp()
	ws.ActStep()
	ws.Learn()
	return ws
}

func TestALargeWorkspaceOpensAsItWasSaved(t *testing.T) {
	for _, paradigm := range workspace.Paradigms() {
		t.Run(paradigm, func(t *testing.T) {
			ws := large(paradigm)
			file := saved(ws)
			testkit.Contains(t, string(unpack(file)[:60]), `"Version":2`)
			opened := mistake.Must(workspace.Read(bytes.NewReader(file)))
			for _, w := range []*workspace.Workspace{ws, opened} {
				w.ActStep()
				w.Layer("to").Reset()
			}
			if !bytes.Equal(saved(opened), saved(ws)) || !slices.Equal(opened.Tracts()[0].Weights()[5], ws.Tracts()[0].Weights()[5]) {
				t.Error("the opened workspace differs")
			}
		})
	}
}

func TestALargeFileThatIsDamaged(t *testing.T) {
	file := saved(large("Hopfield (lab)"))
	wrongSum := bytes.Clone(file)
	wrongSum[len(file)-6] ^= 1
	content := unpack(file)
	for _, damaged := range [][]byte{file[:len(file)/2], wrongSum, pack(content[:len(content)-1]).Bytes(), pack(append(content, 0)).Bytes()} {
		_, err := workspace.Read(bytes.NewReader(damaged))
		testkit.Contains(t, fmt.Sprint(err), "damaged or cut short")
	}
}

func TestSavingTakesLessMemoryThanTheWeights(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Lab, 1)
	layer := ws.InsertLayer("picture", 64, 48)
	ws.InsertTract(layer, layer)
	ws.Learn()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mistake.Check(ws.Write(io.Discard))
	runtime.ReadMemStats(&after)
	if used, own := after.TotalAlloc-before.TotalAlloc, uint64(2*layer.Len()*layer.Len()); used > own {
		t.Errorf("saving %d bytes of weights took %d", own, used)
	}
}

// These files stand for a student's work, and are never written again. One has
// lists in its state, and the other has weights that follow.
func TestFilesOfVersion2StillOpen(t *testing.T) {
	for _, tract := range []workspace.Tract{
		workspace.Open[workspace.TraceLink]("testdata/large-tracelink.nnlab").Tracts()[0],
		workspace.Open[workspace.Hopfield]("testdata/large-hopfield.nnlab").Tracts()[0],
	} {
		testkit.Equal(t, "weights", []float64{tract.Weight(3, 1999), tract.Weight(511, 0), tract.Weight(0, 0)}, []float64{0.25, 1, 0})
	}
}
