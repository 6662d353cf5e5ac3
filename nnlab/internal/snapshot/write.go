package snapshot

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// Refusal says which root holds something that cannot leave its process.
type Refusal struct {
	Root int
	What string
}

func (r *Refusal) Error() string { return "it holds " + r.What }

// Write writes the values that roots point to. After a *Refusal nothing has been written.
func Write(w io.Writer, roots ...any) error { return write(w, reflect.Value.Cap, roots) }

// Send is Write without what lies past the end of a slice, so that the first rows
// of a large table cost only their own size.
func Send(w io.Writer, roots ...any) error { return write(w, reflect.Value.Len, roots) }

func write(w io.Writer, capacity func(reflect.Value) int, roots []any) error {
	e := encoder{capacity: capacity, byKey: map[key]*source{}, types: knownTypes{}}
	table := appendNumbers(nil, len(roots))
	for _, root := range roots {
		v := reflect.ValueOf(root)
		table = appendNumbers(table, e.reference(v.UnsafePointer(), v.Type().Elem(), 1))
	}
	for i, root := range roots {
		v := reflect.ValueOf(root)
		e.queue = nil // only this root, so that a refusal names the right one
		if s := e.byKey[keyOf(v.UnsafePointer(), v.Type().Elem(), 1)]; s != nil {
			e.queue = append(e.queue, s)
		}
		e.encodeQueue()
		if e.refused != "" {
			return &Refusal{Root: i, What: e.refused}
		}
	}
	return writeChunks(w, e.chunks(table))
}

// writeChunks writes their number, their lengths and the chunks themselves.
func writeChunks(w io.Writer, chunks [][]byte) error {
	lengths := binary.LittleEndian.AppendUint64(nil, uint64(len(chunks)))
	for _, chunk := range chunks {
		lengths = binary.LittleEndian.AppendUint64(lengths, uint64(len(chunk)))
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	_, _ = buffered.Write(lengths) // Flush returns the first error
	for _, chunk := range chunks {
		_, _ = buffered.Write(chunk)
	}
	return buffered.Flush()
}

type encoder struct {
	capacity func(slice reflect.Value) int
	sources  []*source
	byKey    map[key]*source
	queue    []*source // not yet encoded; a long linked list would overflow the stack
	types    knownTypes
	refused  string
}

// A source becomes a record: a map, or a run of values in memory.
type source struct {
	number  int
	entries reflect.Value // if it is a map
	start   unsafe.Pointer
	item    reflect.Type
	count   int
	encoded int    // how many of the last values are in content
	content []byte // from the last value to the first, since a run grows at its start
	block   *region
}

func (s *source) size() int { return s.count * int(s.item.Size()) }

// A key tells a run by its end, which all the slices of one list have in common.
type key struct {
	end  uintptr
	item reflect.Type // nil for a map
}

func keyOf(start unsafe.Pointer, item reflect.Type, count int) key {
	return key{uintptr(start) + uintptr(count)*item.Size(), item}
}

func (e *encoder) sourceFor(k key) *source {
	s := e.byKey[k]
	if s == nil {
		s = &source{number: len(e.sources), item: k.item}
		e.byKey[k] = s
		e.sources = append(e.sources, s)
	}
	return s
}

// reference notes that count values from start on are needed.
func (e *encoder) reference(start unsafe.Pointer, item reflect.Type, count int) int {
	if count == 0 || item.Size() == 0 {
		return emptyReference
	}
	s := e.sourceFor(keyOf(start, item, count))
	if count > s.count {
		s.start, s.count = start, count
		e.queue = append(e.queue, s)
	}
	return firstRecord + s.number
}

func (e *encoder) mapReference(v reflect.Value) int {
	s := e.sourceFor(key{end: v.Pointer()})
	if !s.entries.IsValid() {
		s.entries, s.count = addressable(v), v.Len()
		e.queue = append(e.queue, s)
	}
	return firstRecord + s.number
}

func (e *encoder) encodeQueue() {
	for len(e.queue) > 0 && e.refused == "" {
		s := e.queue[0]
		e.queue = e.queue[1:]
		switch {
		case s.entries.IsValid():
			s.content = e.appendEntries(nil, s.entries)
		case !e.types.of(s.item).plain:
			for ; s.encoded < s.count; s.encoded++ {
				s.content = e.append(s.content, element(s.start, s.item, s.count-1-s.encoded))
			}
		}
	}
}

// append encodes v, which must be addressable.
func (e *encoder) append(out []byte, v reflect.Value) []byte {
	switch kind, t := v.Kind(), e.types.of(v.Type()); {
	case t.refusal != "":
		e.refused = t.refusal
	case t.plain:
		return append(out, memory(v)...)
	case kind == reflect.String:
		return appendString(out, v.String())
	case kind == reflect.Struct:
		if t.isTime { // its monotonic clock counts from the start of this process
			v = addressable(reflect.ValueOf((*time.Time)(v.Addr().UnsafePointer()).Round(0)))
		}
		for i := range v.NumField() {
			out = e.append(out, field(v, i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			out = e.append(out, v.Index(i))
		}
	case v.IsNil():
		return append(out, nilReference)
	case kind == reflect.Interface:
		return e.appendHeld(out, v)
	case v.Type() == zoneType && v.Interface() == time.Local:
		return append(out, localZone)
	case v.Type() == zoneType && v.Interface() == time.UTC:
		return append(out, utcZone)
	case kind == reflect.Pointer:
		return appendNumbers(out, e.reference(v.UnsafePointer(), v.Type().Elem(), 1))
	case kind == reflect.Slice:
		return appendNumbers(out, e.reference(v.UnsafePointer(), v.Type().Elem(), e.capacity(v)), v.Len(), e.capacity(v))
	case kind == reflect.Map:
		return appendNumbers(out, e.mapReference(v))
	case kind == reflect.Func:
		e.refused = "a function"
	default:
		e.refused = fmt.Sprintf("a %v", v.Type())
	}
	return out
}

// appendHeld encodes what an interface holds, after the name of its type.
func (e *encoder) appendHeld(out []byte, holder reflect.Value) []byte {
	t := holder.Elem().Type()
	if typeIn(holder.Type(), t.String()) == t {
		return e.append(appendString(out, t.String()), addressable(holder.Elem()))
	}
	e.refused = fmt.Sprintf("a %v inside the interface type %v", t, holder.Type())
	if _, isError := reflect.TypeAssert[error](holder); isError {
		e.refused = anError
	} else if hasFigure(t) {
		e.refused += " (put its Figure() there)"
	}
	return out
}

// appendEntries puts keys in order where it can, so that an unchanged map gives the same bytes.
func (e *encoder) appendEntries(out []byte, m reflect.Value) []byte {
	type entry struct{ key, value reflect.Value }
	entries := make([]entry, 0, m.Len())
	for k, v := range m.Seq2() {
		entries = append(entries, entry{k, v})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.key.CanInt():
			return cmp.Compare(a.key.Int(), b.key.Int())
		case a.key.CanFloat():
			return cmp.Compare(a.key.Float(), b.key.Float())
		case a.key.Kind() == reflect.String:
			return cmp.Compare(a.key.String(), b.key.String())
		}
		return 0
	})
	for _, entry := range entries {
		out = e.append(out, addressable(entry.key))
		out = e.append(out, addressable(entry.value))
	}
	return out
}

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.AppendUvarint(out, uint64(n))
	}
	return out
}

func appendString(out []byte, s string) []byte {
	return append(appendNumbers(out, len(s)), s...)
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
