package snapshot

import (
	"fmt"
	oldrand "math/rand"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
	"unsafe"
)

// A value in an interface can be read only by a program that has its type, with its
// methods. The linker leaves out what a cell does not use, unless it is registered.
var (
	everywhere = map[string]reflect.Type{"interface {}": reflect.TypeFor[any]()}
	atHome     = map[string]reflect.Type{}
)

func init() {
	RegisterEverywhere(false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		float32(0), 0.0, complex64(0), 0i, time.Time{}, time.Second, oldrand.NewSource(1), new(rand.PCG), new(rand.ChaCha8))
}

// Register allows the types of these values inside the interfaces of their own package.
func Register(values ...any) { register(atHome, values) }

// RegisterEverywhere allows the types of these values, and slices and maps of them,
// inside any interface. It is for the packages that every cell links.
func RegisterEverywhere(values ...any) { register(everywhere, values) }

func register(types map[string]reflect.Type, values []any) {
	for _, value := range values {
		t := reflect.TypeOf(value)
		types[t.String()] = t
	}
}

// typeIn returns the type of this name, or nil if it is not allowed inside the interface holder.
func typeIn(holder reflect.Type, name string) reflect.Type {
	if t := atHome[name]; t != nil && packageOf(t) == holder.PkgPath() {
		return t
	}
	return commonType(name)
}

func packageOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return t.Elem().PkgPath()
	}
	return t.PkgPath()
}

func commonType(name string) reflect.Type {
	if rest, isSlice := strings.CutPrefix(name, "[]"); isSlice {
		if item := commonType(rest); item != nil {
			return reflect.SliceOf(item)
		}
	}
	if rest, isMap := strings.CutPrefix(name, "map["); isMap {
		keyName, valueName, _ := strings.Cut(rest, "]")
		if key, value := commonType(keyName), commonType(valueName); key != nil && value != nil {
			return reflect.MapOf(key, value)
		}
	}
	return everywhere[name]
}

// tiedToProcess lists the types whose bytes would mean something else in another process.
var tiedToProcess = map[string]string{
	"os.File":            "an open file",
	"poll.FD":            "an open connection",
	"time.Timer":         "a timer",
	"time.Ticker":        "a timer",
	"errors.errorString": anError, // known by its address, as io.EOF is
	"unique.Handle":      "a unique.Handle",
}

const anError = "an error (keep its text, err.Error())"

func hasFigure(t reflect.Type) bool {
	_, has := t.MethodByName("Figure")
	return has
}

var timeType, zoneType = reflect.TypeFor[time.Time](), reflect.TypeFor[*time.Location]()

// traits is what the encoder and the decoder need to know of a type.
type traits struct {
	plain   bool   // it holds no pointer, so a value is its own bytes
	isTime  bool   // it is time.Time, perhaps under another name
	refusal string // why it cannot be carried
}

type knownTypes map[reflect.Type]traits

func (known knownTypes) of(t reflect.Type) traits {
	if t.Kind() != reflect.Struct && t.Kind() != reflect.Array {
		return traits{plain: t.Kind() <= reflect.Complex128}
	}
	found, seen := known[t]
	if seen {
		return found
	}
	if t.Kind() == reflect.Array {
		found.plain = t.Len() == 0 || known.of(t.Elem()).plain
	} else {
		name, _, _ := strings.Cut(t.String(), "[")
		found = traits{plain: true, isTime: t.ConvertibleTo(timeType), refusal: tiedToProcess[name]}
		for f := range t.Fields() {
			found.plain = found.plain && known.of(f.Type).plain
		}
	}
	known[t] = found
	return found
}

// pointerWords has a byte for each word of a type: 1 if it holds a pointer, or else 0.
func (known knownTypes) pointerWords(t reflect.Type) []byte {
	words := make([]byte, int(t.Size())/wordSize)
	var mark func(t reflect.Type, offset int)
	mark = func(t reflect.Type, offset int) {
		switch {
		case known.of(t).plain:
		case t.Kind() == reflect.Struct:
			for f := range t.Fields() {
				mark(f.Type, offset+int(f.Offset))
			}
		case t.Kind() == reflect.Array:
			for i := range t.Len() {
				mark(t.Elem(), offset+i*int(t.Elem().Size()))
			}
		case t.Kind() == reflect.Interface: // its type, then its value
			words[offset/wordSize+1] = 1
		default:
			words[offset/wordSize] = 1
		}
	}
	mark(t, 0)
	return words
}

// standIn returns a type with pointers in these words. To the garbage collector it is
// the type that the words came from, which the reader may not have.
func standIn(pointerWords []byte) reflect.Type {
	wordTypes := [2]reflect.Type{reflect.TypeFor[uintptr](), reflect.TypeFor[unsafe.Pointer]()}
	var fields []reflect.StructField
	start := 0
	for i, word := range pointerWords {
		if i+1 == len(pointerWords) || pointerWords[i+1] != word {
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("W", start), Type: reflect.ArrayOf(i+1-start, wordTypes[word])})
			start = i + 1
		}
	}
	return reflect.StructOf(fields)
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
			for field := range t.Fields() {
				shape.WriteString(field.Name + " ")
				describe(field.Type)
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
