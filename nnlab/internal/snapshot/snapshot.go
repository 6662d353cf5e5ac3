// Package snapshot carries Go values whole from one process to another: from a
// cell to the next, and from a cell to the program that draws for it.
//
// Unlike gob and JSON it keeps private fields, zero values, NaN, and pointers,
// maps and slices that are shared, so no model needs code to be kept. What it
// cannot carry, such as a function, it refuses. A pointer into the middle of
// another value, or a slice that partly overlaps another, arrives as a copy.
//
// The bytes mirror this machine's memory. They are not a file format: both
// sides must have the same types, which Shape lets them check.
//
// A snapshot is a list of records. The roots come first, then one record for
// each pointer, slice and map, so that any root can be read without the others.
package snapshot

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

var registered = map[string]reflect.Type{}

func init() {
	Register(false, 0, int64(0), 0.0, "", []int(nil), []float64(nil), []string(nil), []any(nil))
}

// Register allows the types of these values inside an interface.
func Register(values ...any) {
	for _, value := range values {
		t := reflect.TypeOf(value)
		registered[t.String()] = t
	}
}

// Shape describes a type down to its private fields. A value can be read as any
// type of the same shape.
func Shape(t reflect.Type) string {
	var shape strings.Builder
	seen := map[reflect.Type]bool{}
	var describe func(reflect.Type)
	describe = func(t reflect.Type) {
		fmt.Fprintf(&shape, "%v %v;", t, t.Kind())
		if seen[t] {
			return
		}
		seen[t] = true
		switch t.Kind() {
		case reflect.Struct:
			for i := range t.NumField() {
				shape.WriteString(t.Field(i).Name + " ")
				describe(t.Field(i).Type)
			}
		case reflect.Map:
			describe(t.Key())
			describe(t.Elem())
		case reflect.Array:
			fmt.Fprint(&shape, t.Len())
			describe(t.Elem())
		case reflect.Pointer, reflect.Slice:
			describe(t.Elem())
		}
	}
	describe(t)
	return shape.String()
}

// isNumber reports whether a value of this kind is its own bytes.
func isNumber(kind reflect.Kind) bool {
	return kind >= reflect.Bool && kind <= reflect.Complex128
}

// memory returns the bytes of an addressable number or of a slice of numbers.
func memory(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), uintptr(v.Len())*v.Type().Elem().Size())
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// field returns a field of an addressable struct, open even if it is private.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
