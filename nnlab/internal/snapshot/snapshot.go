// Package snapshot carries Go values whole from one process to another: from a
// cell to the next, and from a cell to the program that draws for it.
//
// Unlike gob and JSON it keeps private fields, zero values and NaN, so no model
// needs code to be kept. It also keeps what is shared: maps, pointers into other
// values, and slices that overlap. What it cannot carry, such as a function or
// an open file, it refuses.
//
// The bytes mirror this machine's memory. They are not a file format: both
// sides must have the same types, which Shape lets them check.
//
// A snapshot has a record for what each pointer, slice and map refers to, so any
// root can be read without the others. Records that overlap lie in one block
// of memory, which the reader makes again.
package snapshot

import (
	"reflect"
	"unsafe"
)

// A reference is written as one of these, or as firstRecord plus the number of its record.
const (
	nilReference   = iota
	emptyReference // to no memory at all, as in []int{}
	localZone      // time.Local and time.UTC are known by their addresses
	utcZone
	firstRecord
)

const wordSize = int(unsafe.Sizeof(uintptr(0)))

// memory returns the bytes of an addressable value.
func memory(v reflect.Value) []byte {
	return bytesAt(v.Addr().UnsafePointer(), int(v.Type().Size()))
}

func bytesAt(start unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(start), size) }

// field returns a field of an addressable struct, open even if it is private.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// element returns the i-th value of a type from start on.
func element(start unsafe.Pointer, t reflect.Type, i int) reflect.Value {
	return reflect.NewAt(t, unsafe.Add(start, i*int(t.Size()))).Elem()
}
