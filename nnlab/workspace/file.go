package workspace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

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
	textVersion = 1
	bulkVersion = 2 // a large workspace: see bulk.go
	maxText     = 512 << 20
	maxFile     = 4e9 // the weights of the largest workspace, if they do not pack at all, take 2.2 GB
)

type header struct {
	Format  string `json:"Format"`
	Version int    `json:"Version"`
}

type file struct {
	header
	Paradigm string          `json:"Paradigm"`
	Seed     int             `json:"Seed"`
	Stream   uint64          `json:"Stream,string"`
	Params   json.RawMessage `json:"Params"`
	Layers   []layerRecord   `json:"Layers"`
	Tracts   []tractRecord   `json:"Tracts"`
	State    json.RawMessage `json:"State"`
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
	in := mistake.Must(disk.Open(path, maxFile))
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
	state, version := w.paradigm.state(), textVersion
	var lists [][]float64
	if w.isLarge() {
		state, lists = takeLists(state)
		version = bulkVersion
	}
	text, err := w.encode(state, version)
	if err != nil {
		return fmt.Errorf("the workspace cannot be saved: %w", err)
	}
	packed, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // only a bad level fails
	if _, err := packed.Write(text); err != nil {
		return err
	}
	if version == bulkVersion {
		if err := w.writeBulk(packed, lists, weightsFollow(state)); err != nil {
			return fmt.Errorf("the workspace cannot be saved: %w", err)
		}
	}
	return packed.Close()
}

func (w *Workspace) encode(state any, version int) ([]byte, error) {
	parameters, paramsErr := json.Marshal(w.paradigm.params())
	encoded, stateErr := json.Marshal(state)
	text, err := json.Marshal(file{header{fileFormat, version}, w.name, w.seed, uint64(w.stream), parameters, w.layers, w.tracts, encoded})
	if len(text) > maxText {
		return nil, fmt.Errorf("even without its weights it takes over %d MB", maxText>>20)
	}
	return text, errors.Join(paramsErr, stateErr, err)
}

var (
	errNoWorkspace = errors.New("it is not a workspace file")
	errCutShort    = errors.New("the file is damaged or cut short")
)

// Read reads the bytes of a workspace file, whatever its paradigm.
func Read(in io.Reader) (*Workspace, error) {
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return nil, errNoWorkspace
	}
	limited := &io.LimitedReader{R: unpacked, N: maxText + 2}
	rest := bufio.NewReader(limited)
	text, err := rest.ReadBytes(endOfText)
	text = bytes.TrimSuffix(text, []byte{endOfText})
	var h header
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, errCutShort
	case len(text) > maxText:
		return nil, fmt.Errorf("its text unpacks to more than %d MB, which that of no workspace does", maxText>>20)
	case json.Unmarshal(text, &h) != nil || h.Format != fileFormat:
		return nil, errNoWorkspace
	case h.Version > bulkVersion:
		return nil, fmt.Errorf("a newer nnlab saved it (format %d, and this one reads up to %d), so update nnlab", h.Version, bulkVersion)
	}
	limited.N = math.MaxInt64 // the sizes in the text limit what follows it
	var w *Workspace
	err = mistake.Catch(func() { w = rebuild(text, rest) })
	if err != nil && !errors.Is(err, errCutShort) {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if _, end := rest.ReadByte(); err != nil || !errors.Is(end, io.EOF) { // at its end gzip tests the checksum
		return nil, errCutShort
	}
	return w, nil
}

// rebuild goes through the same calls as a student, and so the same checks.
func rebuild(text []byte, bulk io.Reader) *Workspace {
	var f file
	mistake.Check(json.Unmarshal(text, &f))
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
	var withoutWeights bool
	w.paradigm.restore(func(state any) {
		mistake.Check(json.Unmarshal(f.State, state))
		if f.Version == bulkVersion {
			readLists(bulk, state)
		}
		withoutWeights = weightsFollow(state)
	})
	if withoutWeights {
		w.readWeights(bulk)
	}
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
