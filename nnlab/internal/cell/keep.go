package cell

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

// A label tells whether a saved value still belongs to a variable.
type label struct{ name, shape, declaration string }

// The kept variables of this cell. The file holds the labels, then the values.
var (
	labels   []label
	pointers []any
)

func keptPath() string { return filepath.Join(folder, KeptFile) }

type saved struct {
	labels []label
	values *snapshot.Snapshot
}

var readKept = sync.OnceValues(func() (s saved, err error) {
	file, err := os.Open(keptPath())
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	defer file.Close()
	if err := snapshot.ReadInto(file, &s.labels); err != nil {
		return s, err
	}
	s.values, err = snapshot.Read(file)
	return s, err
})

// Keep gives a variable the value that it had when the last successful cell
// ended, unless it has been declared again since, and has Run save it.
func Keep(name string, pointer any) {
	if !managed() || slices.Contains(pointers, pointer) {
		return
	}
	if started {
		mistake.Panicf("Keep belongs above the %%%% line, after the variable's own var: var _ = nnlab.Keep(%q, &%s)", name, name)
	}
	l := label{name, snapshot.Shape(reflect.TypeOf(pointer)), declaration(name)}
	if slices.ContainsFunc(labels, func(other label) bool { return other.name == name }) {
		mistake.Panicf("two variables are kept under the name %q: give each its own name", name)
	}
	labels, pointers = append(labels, l), append(pointers, pointer)
	earlier := mistake.Must(readKept())
	if i := slices.Index(earlier.labels, l); i >= 0 {
		mistake.Check(earlier.values.Root(i, pointer))
	}
}

// saveKept replaces the file in one step, so an interrupt leaves the old values.
func saveKept() error {
	if len(labels) == 0 || isUnchanged() {
		return nil
	}
	file, err := os.Create(keptPath() + ".new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // on a full disk, it would leave no room for the next cell
	err = errors.Join(writeKept(file), file.Close())
	if refusal, ok := errors.AsType[*snapshot.Refusal](err); ok {
		return fmt.Errorf("%s cannot be kept because %w: give it another value, or remove its Keep",
			labels[refusal.Root].name, refusal)
	} else if err != nil {
		return fmt.Errorf("the kept variables could not be saved: %w", err)
	}
	return os.Rename(file.Name(), keptPath())
}

func writeKept(w io.Writer) error {
	return errors.Join(snapshot.Write(w, &labels), snapshot.Write(w, pointers...))
}

// isUnchanged spares the cells that leave a large net alone the time of writing it.
func isUnchanged() bool {
	file, err := os.Open(keptPath())
	if err != nil {
		return false
	}
	defer file.Close()
	return writeKept(comparer{bufio.NewReaderSize(file, 256<<10)}) == nil
}

// A comparer refuses to be written anything but what it reads.
type comparer struct{ *bufio.Reader }

func (c comparer) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, c.Size()) {
		if old, _ := c.Peek(len(part)); !bytes.Equal(old, part) {
			return 0, errors.New("it has changed")
		}
		_, _ = c.Discard(len(part)) // Peek has shown that they are there
	}
	return len(data), nil
}

// unmade returns the name of a kept variable that line uses and that is still
// nil or empty.
func unmade(line string) (name string, found bool) {
	lexemes := scan(line)
	for i, l := range labels {
		value := reflect.ValueOf(pointers[i]).Elem()
		zeroIsAValue := value.Kind() <= reflect.Array || value.Kind() == reflect.String
		at := slices.IndexFunc(lexemes, func(word lexeme) bool { return word.text == l.name })
		if at >= 0 && value.IsZero() && !zeroIsAValue && !assigns(lexemes[at+1:]) {
			return l.name, true
		}
	}
	return "", false
}

func assigns(rest []lexeme) bool {
	return len(rest) > 0 && (rest[0].text == "=" || rest[0].text == ":=")
}
