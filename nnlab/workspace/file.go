package workspace

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/unit"
)

// A workspace file is gzipped JSON, so that its checksum tells when it is
// damaged. Files of every version must stay readable: testdata holds some.
const (
	fileFormat  = "nnlab workspace"
	fileVersion = 1
	maxUnpacked = 512 << 20
)

type header struct {
	Format  string
	Version int
}

type file struct {
	header
	Paradigm string
	Seed     int
	Stream   uint64 `json:",string"`
	Params   json.RawMessage
	Layers   []layerRecord
	Tracts   []tractRecord
	State    json.RawMessage
}

// Save writes the workspace to a file, such as "mine.nnlab". If that fails, an
// older file of that name stays whole. One that nnlab did not save there is renamed, not lost.
func (w *Workspace) Save(path string) {
	var content bytes.Buffer
	mistake.Check(w.Write(&content))
	mistake.Check(disk.Write(path, content.Bytes()))
}

// Open reads a saved workspace, which goes on exactly as the one that was saved
// would have. Name its paradigm, as in workspace.Open[workspace.Hopfield]("mine.nnlab").
func Open[W any](path string) *W {
	in, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		mistake.Panicf("there is no file %q in the folder %q", filepath.Base(path), filepath.Dir(mistake.Must(filepath.Abs(path))))
	}
	mistake.Check(err)
	defer in.Close()
	w, err := Read(in)
	if err != nil {
		mistake.Panicf("%q cannot be opened: %w", path, err)
	}
	typed, ok := any(w.paradigm).(*W)
	if !ok {
		mistake.Panicf("%q holds a %s workspace: name that paradigm between the square brackets of Open", path, w.name)
	}
	return typed
}

// Write writes the bytes of a workspace file.
func (w *Workspace) Write(out io.Writer) error {
	if err := w.checkParams(); err != nil {
		return err
	}
	parameters, paramsErr := json.Marshal(w.paradigm.params())
	state, stateErr := json.Marshal(w.paradigm.state())
	content, err := json.Marshal(file{header{fileFormat, fileVersion}, w.name, w.seed, uint64(w.stream), parameters, w.layers, w.tracts, state})
	if err = errors.Join(paramsErr, stateErr, err); err != nil {
		return fmt.Errorf("the workspace cannot be saved: %w", err)
	}
	if len(content) > maxUnpacked {
		return fmt.Errorf("the workspace is too large to save, at over %d MB", maxUnpacked>>20)
	}
	packed, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // only a bad level fails
	_, err = packed.Write(content)
	return errors.Join(err, packed.Close())
}

var errNoWorkspace = errors.New("it is not a workspace file")

// Read reads the bytes of a workspace file, whatever its paradigm.
func Read(in io.Reader) (*Workspace, error) {
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return nil, errNoWorkspace
	}
	content, err := io.ReadAll(io.LimitReader(unpacked, maxUnpacked+1))
	var h header
	switch {
	case err != nil:
		return nil, errors.New("the file is damaged or cut short")
	case len(content) > maxUnpacked:
		return nil, fmt.Errorf("it unpacks to more than %d MB, which no workspace does", maxUnpacked>>20)
	case json.Unmarshal(content, &h) != nil || h.Format != fileFormat:
		return nil, errNoWorkspace
	case h.Version > fileVersion:
		return nil, fmt.Errorf("a newer nnlab saved it (format %d, and this one reads up to %d), so update nnlab", h.Version, fileVersion)
	}
	var w *Workspace
	if err := mistake.Catch(func() { w = rebuild(content) }); err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	return w, nil
}

// rebuild goes through the same calls as a student, and so the same checks.
func rebuild(content []byte) *Workspace {
	var f file
	mistake.Check(json.Unmarshal(content, &f))
	w := New(f.Paradigm, f.Seed)
	mistake.Check(json.Unmarshal(f.Params, w.paradigm.params()))
	mistake.Check(params.Check(w.paradigm.params()))
	for _, saved := range f.Layers {
		l := w.InsertLayer(saved.Name, saved.Width, saved.Height)
		sameCount("flags", len(saved.Flags), l.Len())
		for i, flags := range saved.Flags {
			l.Node(i).flag(flags&(unit.Clamped|unit.Deactivated), 0)
		}
	}
	for _, saved := range f.Tracts {
		mistake.UnlessIndex("layer", saved.To, len(w.layers))
		mistake.UnlessIndex("layer", saved.From, len(w.layers))
		w.InsertTract(w.layerAt(saved.To), w.layerAt(saved.From)).record().Lesion = saved.Lesion
	}
	w.paradigm.restore(func(state any) { mistake.Check(json.Unmarshal(f.State, state)) })
	mistake.Check(w.checkParams())
	w.stream = random.Stream(f.Stream)
	return w
}

// checkParams names the parameters that are out of range, those of layers and tracts included.
func (w *Workspace) checkParams() error {
	problems := []error{params.Check(w.paradigm.params())}
	if p, ok := w.paradigm.(withLayerParams); ok {
		for i := range w.layers {
			problems = append(problems, params.Check(p.layerParams(i)))
		}
	}
	if p, ok := w.paradigm.(withTractParams); ok {
		for i := range w.tracts {
			problems = append(problems, params.Check(p.tractParams(i)))
		}
	}
	return errors.Join(problems...)
}

// sameCount stops if a file holds the wrong number of something.
func sameCount(what string, found, wanted int) {
	if found != wanted {
		mistake.Panicf("it has %d %s where %d belong", found, what, wanted)
	}
}
