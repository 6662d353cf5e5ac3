package snapshot

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"unsafe"
)

// Refusal says which root holds something that cannot leave its process.
type Refusal struct {
	Root int
	What string
}

func (r *Refusal) Error() string { return "it holds " + r.What }

// Write writes the values that roots point to. After a *Refusal nothing has been written.
func Write(w io.Writer, roots ...any) error {
	e := encoder{records: make([][]byte, len(roots)), numbers: map[reference]int{}}
	for i, root := range roots {
		e.numbers[referenceOf(reflect.ValueOf(root))] = i
	}
	for i, root := range roots {
		record := e.append(nil, reflect.ValueOf(root).Elem())
		if e.refused != "" {
			return &Refusal{Root: i, What: e.refused}
		}
		e.records[i] = record
	}
	lengths := binary.LittleEndian.AppendUint64(nil, uint64(len(e.records)))
	for _, record := range e.records {
		lengths = binary.LittleEndian.AppendUint64(lengths, uint64(len(record)))
	}
	buffered := bufio.NewWriter(w)
	_, _ = buffered.Write(lengths) // Flush returns the first error
	for _, record := range e.records {
		_, _ = buffered.Write(record)
	}
	return buffered.Flush()
}

type encoder struct {
	records [][]byte
	numbers map[reference]int
	refused string
}

// A reference identifies what a pointer, slice or map refers to.
type reference struct {
	address unsafe.Pointer
	length  int
	kind    reflect.Type
}

func referenceOf(v reflect.Value) reference {
	r := reference{address: v.UnsafePointer(), kind: v.Type()}
	if v.Kind() != reflect.Pointer {
		r.length = v.Len()
	}
	return r
}

// append encodes v, which must be addressable.
func (e *encoder) append(out []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case isNumber(kind):
		return append(out, memory(v)...)
	case kind == reflect.String:
		return appendString(out, v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			out = e.append(out, field(v, i))
		}
		return out
	case kind == reflect.Array:
		return e.appendElements(out, v)
	case v.IsNil():
		return append(out, 0)
	case kind == reflect.Interface:
		t := v.Elem().Type()
		if registered[t.String()] != t {
			e.refused = fmt.Sprintf("a %v inside the interface type %v", t, v.Type())
		}
		return e.append(appendString(out, t.String()), addressable(v.Elem()))
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		r := referenceOf(v)
		out = binary.AppendUvarint(out, uint64(e.record(r, v)+1))
		return binary.AppendUvarint(out, uint64(r.length))
	case kind == reflect.Func:
		e.refused = "a function"
	default:
		e.refused = fmt.Sprintf("a %v", v.Type())
	}
	return out
}

// record encodes what v refers to, once, and returns its number.
func (e *encoder) record(r reference, v reflect.Value) int {
	number, seen := e.numbers[r]
	if seen {
		return number
	}
	number = len(e.records)
	e.numbers[r] = number
	e.records = append(e.records, nil)
	var out []byte
	switch {
	case v.Kind() == reflect.Pointer:
		out = e.append(nil, v.Elem())
	case v.Kind() == reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			out = e.append(e.append(out, addressable(entry.Key())), addressable(entry.Value()))
		}
	case isNumber(v.Type().Elem().Kind()):
		out = memory(v)
	default:
		out = e.appendElements(nil, v)
	}
	e.records[number] = out
	return number
}

func (e *encoder) appendElements(out []byte, v reflect.Value) []byte {
	for i := range v.Len() {
		out = e.append(out, v.Index(i))
	}
	return out
}

func appendString(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
