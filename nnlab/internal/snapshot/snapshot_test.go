package snapshot_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

type public struct {
	Count   int
	Rate    float32
	Name    string
	Rows    [][]int16
	Corners [2]string
	ByName  map[string][]bool
	Inner   *struct{ Words []uint64 }
}

type node struct {
	label any
	next  *node
	tally map[int]int
}

func TestAnyValueComesBackEqual(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		value := rapid.Make[public]().Draw(r, "value")
		if got := testkit.Kept(t, value); !reflect.DeepEqual(got, value) {
			r.Fatalf("got %+v", got)
		}
	})
}

func TestPrivateFieldsCyclesAndNaN(t *testing.T) {
	ring := &node{label: math.NaN(), tally: map[int]int{1: 2}}
	ring.next = &node{label: "second", next: ring, tally: ring.tally}
	got := testkit.Kept(t, ring)
	got.tally[1]++
	if !math.IsNaN(got.label.(float64)) || got.next.label != "second" || got.next.next != got || got.next.tally[1] != 3 {
		t.Errorf("got %+v and %+v", got, got.next)
	}
	dense := mat.NewDense(2, 2, []float64{1, 2, 3, 4})
	testkit.Equal(t, "a gonum matrix", testkit.Kept(t, dense), dense)
}

func TestLongListsComeBackAmongShortOnes(t *testing.T) {
	type weights []float64
	long := make(weights, 20_000)
	long[19_999] = 3
	value := []weights{{1}, long, long, slices.Clone(long), {}, {2}}
	got := testkit.Kept(t, value)
	testkit.Equal(t, "the lists", got, value)
	got[1][0]++
	testkit.Equal(t, "shared, and not", []float64{got[2][0], got[3][0], long[0]}, []float64{1, 0, 0})
}

func TestRootsShareAndCanBeReadAlone(t *testing.T) {
	first, skipped := &node{label: 1}, "of another type now"
	second, zero := first, 0
	var file bytes.Buffer
	if err := snapshot.Write(&file, &first, &skipped, &second, &zero); err != nil {
		t.Fatal(err)
	}
	s, err := snapshot.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	var a, b *node
	three := 3
	if err := errors.Join(s.Root(2, &b), s.Root(0, &a), s.Root(3, &three)); err != nil {
		t.Fatal(err)
	}
	if a != b || a.label != 1 || three != 0 {
		t.Errorf("got %p and %p, and %d in place of a kept zero", a, b, three)
	}
}

func TestRefusesWhatCannotBeKeptWhole(t *testing.T) {
	fine := 1
	for want, root := range map[string]any{
		"a function":                    &struct{ f func() }{func() {}},
		"a chan int":                    &[]chan int{make(chan int)},
		"a snapshot_test.public inside": &node{label: public{}},
	} {
		var file bytes.Buffer
		var refusal *snapshot.Refusal
		if err := snapshot.Write(&file, &fine, root); !errors.As(err, &refusal) || refusal.Root != 1 || file.Len() > 0 {
			t.Fatalf("%s: got %v and %d bytes", want, err, file.Len())
		}
		testkit.Contains(t, refusal.Error(), want)
	}
}

func TestShapeSeesAnEditedField(t *testing.T) {
	before := func() any { type result struct{ score int }; return &result{1} }()
	after := func() any { type result struct{ score float64 }; return &result{1} }()
	if snapshot.Shape(reflect.TypeOf(before)) == snapshot.Shape(reflect.TypeOf(after)) {
		t.Error("types of one name with different fields have the same shape")
	}
}
