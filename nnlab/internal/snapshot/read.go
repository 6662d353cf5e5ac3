package snapshot

import (
	"bufio"
	"encoding/binary"
	"io"
	"reflect"
	"time"
	"unsafe"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Snapshot holds what one call of Write wrote.
type Snapshot struct {
	roots    []int // references
	records  []record
	reached  []*record // in order; those from decoded on are still to be decoded
	decoded  int
	types    knownTypes
	standIns map[string]reflect.Type
}

// A record is a map, or a run of values in a block.
type record struct {
	content       []byte
	count, offset int
	block         *block
	item          reflect.Type  // of a run, once it is reached
	entries       reflect.Value // of a map, once it is reached
}

// Read reads one snapshot and no byte more.
func Read(r io.Reader) (*Snapshot, error) {
	chunks, err := readChunks(r)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{types: knownTypes{}, standIns: map[string]reflect.Type{}}
	table := cursor(chunks[0])
	for range table.number() {
		s.roots = append(s.roots, table.number())
	}
	s.records = make([]record, table.number())
	blocks := make([]block, len(chunks)-1-len(s.records))
	for i := range s.records {
		count, number, offset := table.number(), table.number(), table.number()
		s.records[i] = record{content: chunks[1+i], count: count, offset: offset}
		if number > 0 {
			s.records[i].block = &blocks[number-1]
		}
	}
	for i := range blocks {
		blocks[i] = block{size: table.number(), content: chunks[1+len(s.records)+i]}
	}
	return s, nil
}

func readChunks(r io.Reader) ([][]byte, error) {
	var count uint64
	if err := binary.Read(r, binary.LittleEndian, &count); err != nil {
		return nil, err
	}
	lengths := make([]uint64, count)
	if err := binary.Read(r, binary.LittleEndian, lengths); err != nil {
		return nil, err
	}
	// Each chunk starts on a whole word, so that a list of numbers can stay where it was read.
	var total, padded uint64
	for _, length := range lengths {
		total += length
		padded += wholeWords(length)
	}
	chunks := make([][]byte, count)
	body, room := bufio.NewReader(io.LimitReader(r, int64(total))), cursor(make([]byte, padded))
	for i, length := range lengths {
		chunks[i] = room.take(int(wholeWords(length)))[:length]
		if _, err := io.ReadFull(body, chunks[i]); err != nil {
			return nil, err
		}
	}
	return chunks, nil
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

// Root replaces what target points to with the i-th root. What pointed into
// that root now points into target, in whatever order the roots are read.
func (s *Snapshot) Root(i int, target any) error {
	if s.roots[i] == emptyReference {
		return nil
	}
	return mistake.CatchAll(func() {
		v, r := reflect.ValueOf(target).Elem(), &s.records[s.roots[i]-firstRecord]
		isWholeBlock := r.block.size == int(v.Type().Size())
		if isWholeBlock {
			s.move(r.block, v)
		}
		start := s.run(r, v.Type(), 1)
		for ; s.decoded < len(s.reached); s.decoded++ {
			s.decodeRecord(s.reached[s.decoded])
		}
		if !isWholeBlock {
			v.Set(element(start, v.Type(), 0))
		}
	})
}

// move makes a variable the memory of a block.
func (s *Snapshot) move(b *block, variable reflect.Value) {
	if b.start != nil { // an earlier root points into it
		s.decoded = 0
	}
	b.start = variable.Addr().UnsafePointer()
	if b.isPlain() {
		copy(memory(variable), b.content)
	}
}

// run returns the address of the last count values of a record.
func (s *Snapshot) run(r *record, item reflect.Type, count int) unsafe.Pointer {
	if r.block.start == nil {
		s.allocate(r.block)
	}
	if r.item == nil {
		r.item = item
		s.reached = append(s.reached, r)
	}
	return unsafe.Add(r.block.start, r.offset+(r.count-count)*int(item.Size()))
}

func (s *Snapshot) decodeRecord(r *record) {
	in := cursor(r.content)
	if r.block == nil {
		r.entries.Clear()
		for range r.count {
			key := s.decodeNew(&in, r.entries.Type().Key())
			r.entries.SetMapIndex(key, s.decodeNew(&in, r.entries.Type().Elem()))
		}
		return
	}
	start := unsafe.Add(r.block.start, r.offset)
	if s.types.of(r.item).plain {
		copy(bytesAt(start, len(in)), in)
		return
	}
	for i := r.count - 1; i >= 0; i-- {
		s.decode(&in, element(start, r.item, i))
	}
}

func (s *Snapshot) decode(in *cursor, v reflect.Value) {
	switch kind := v.Kind(); {
	case s.types.of(v.Type()).plain:
		copy(memory(v), in.take(int(v.Type().Size())))
	case kind == reflect.String:
		v.SetString(in.string())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			s.decode(in, field(v, i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			s.decode(in, v.Index(i))
		}
	case (*in)[0] == nilReference:
		in.take(1)
		v.SetZero()
	case kind == reflect.Interface:
		v.Set(s.decodeNew(in, typeIn(v.Type(), in.string())))
	case kind == reflect.Slice:
		v.Set(s.decodeSlice(in, v.Type()))
	case kind == reflect.Map:
		v.Set(s.decodeMap(in, v.Type()))
	default:
		v.Set(s.decodePointer(in, v.Type().Elem()))
	}
}

func (s *Snapshot) decodeSlice(in *cursor, t reflect.Type) reflect.Value {
	reference, length, capacity := in.number(), in.number(), in.number()
	if reference == emptyReference {
		return reflect.MakeSlice(t, length, capacity)
	}
	start := s.run(&s.records[reference-firstRecord], t.Elem(), capacity)
	return reflect.SliceAt(t.Elem(), start, capacity).Slice(0, length)
}

func (s *Snapshot) decodeMap(in *cursor, t reflect.Type) reflect.Value {
	r := &s.records[in.number()-firstRecord]
	if !r.entries.IsValid() {
		r.entries = reflect.MakeMapWithSize(t, r.count)
		s.reached = append(s.reached, r)
	}
	return r.entries.Convert(t)
}

func (s *Snapshot) decodePointer(in *cursor, item reflect.Type) reflect.Value {
	switch reference := in.number(); reference {
	case emptyReference:
		return reflect.New(item)
	case localZone:
		return reflect.ValueOf(time.Local)
	case utcZone:
		return reflect.ValueOf(time.UTC)
	default:
		return reflect.NewAt(item, s.run(&s.records[reference-firstRecord], item, 1))
	}
}

func (s *Snapshot) decodeNew(in *cursor, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	s.decode(in, v)
	return v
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
