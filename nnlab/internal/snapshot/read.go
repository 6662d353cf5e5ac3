package snapshot

import (
	"bufio"
	"encoding/binary"
	"io"
	"reflect"
	"unsafe"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Snapshot holds what one call of Write wrote.
type Snapshot struct {
	records [][]byte
	decoded []reflect.Value
}

// Read reads one snapshot and no byte more.
func Read(r io.Reader) (*Snapshot, error) {
	var count uint64
	if err := binary.Read(r, binary.LittleEndian, &count); err != nil {
		return nil, err
	}
	lengths := make([]uint64, count)
	if err := binary.Read(r, binary.LittleEndian, lengths); err != nil {
		return nil, err
	}
	// Each record starts on a whole word, so that a list of numbers can stay where it was read.
	var total, padded uint64
	for _, length := range lengths {
		total, padded = total+length, padded+wholeWords(length)
	}
	s := &Snapshot{records: make([][]byte, count), decoded: make([]reflect.Value, count)}
	body, room := bufio.NewReader(io.LimitReader(r, int64(total))), cursor(make([]byte, padded))
	for i, length := range lengths {
		s.records[i] = room.take(int(wholeWords(length)))[:length]
		if _, err := io.ReadFull(body, s.records[i]); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func wholeWords(bytes uint64) uint64 { return (bytes + 7) &^ 7 }

// ReadInto reads a snapshot of one root into what target points to.
func ReadInto(r io.Reader, target any) error {
	s, err := Read(r)
	if err != nil {
		return err
	}
	return s.Root(0, target)
}

// Root replaces what target points to with the i-th root.
func (s *Snapshot) Root(i int, target any) error {
	return mistake.CatchAll(func() {
		s.decoded[i] = reflect.ValueOf(target)
		in := cursor(s.records[i])
		s.decode(&in, s.decoded[i].Elem())
	})
}

func (s *Snapshot) decode(in *cursor, v reflect.Value) {
	switch kind := v.Kind(); {
	case isNumber(kind):
		copy(memory(v), in.take(int(v.Type().Size())))
	case kind == reflect.String:
		v.SetString(in.string())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			s.decode(in, field(v, i))
		}
	case kind == reflect.Array:
		s.decodeElements(in, v)
	case (*in)[0] == 0:
		in.take(1)
		v.SetZero()
	case kind == reflect.Interface:
		v.Set(s.decodeNew(in, registered[in.string()]))
	default:
		number, length := in.number()-1, in.number()
		v.Set(s.record(number, length, v.Type()))
	}
}

// record decodes a pointer, slice or map, once. It is noted before it is
// filled, because it may lead back to itself.
func (s *Snapshot) record(number, length int, t reflect.Type) reflect.Value {
	if s.decoded[number].IsValid() {
		return s.decoded[number]
	}
	in := cursor(s.records[number])
	switch kind := t.Kind(); {
	case kind == reflect.Slice && isNumber(t.Elem().Kind()) && len(in) > 0:
		s.decoded[number] = reflect.SliceAt(t.Elem(), unsafe.Pointer(&in[0]), length).Convert(t)
	case kind == reflect.Pointer:
		s.decoded[number] = reflect.New(t.Elem())
		s.decode(&in, s.decoded[number].Elem())
	case kind == reflect.Map:
		s.decoded[number] = reflect.MakeMapWithSize(t, length)
		for range length {
			s.decoded[number].SetMapIndex(s.decodeNew(&in, t.Key()), s.decodeNew(&in, t.Elem()))
		}
	default:
		s.decoded[number] = reflect.MakeSlice(t, length, length)
		s.decodeElements(&in, s.decoded[number])
	}
	return s.decoded[number]
}

func (s *Snapshot) decodeNew(in *cursor, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	s.decode(in, v)
	return v
}

func (s *Snapshot) decodeElements(in *cursor, v reflect.Value) {
	for i := range v.Len() {
		s.decode(in, v.Index(i))
	}
}

// A cursor is the part of a record that is still to be read.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) number() int {
	value, width := binary.Uvarint(*c)
	c.take(width)
	return int(value)
}

func (c *cursor) string() string { return string(c.take(c.number())) }
