package snapshot_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

type person struct {
	age    int
	name   string
	marks  [3]int
	friend *person
	notes  map[string]*int
}

// variables are kept one by one, and point into each other.
type variables struct {
	People, Some []person
	Self         person
	Best         *person
	Numbers      []int
	Pair         *[2]int
	Count        int
	Pointers     []*int
	Notes        map[string]*int
}

func (v *variables) roots() []any {
	return []any{&v.People, &v.Some, &v.Self, &v.Best, &v.Numbers, &v.Pair, &v.Count, &v.Pointers, &v.Notes}
}

// tangle fills v from a seed.
func (v *variables) tangle(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	people, numbers := make([]person, 6), make([]int, 8)
	somebody := func() *person { return []*person{&v.Self, &people[r.IntN(6)], {name: "alone"}}[r.IntN(3)] }
	someNumber := func() *int {
		return []*int{&v.Count, &somebody().age, &somebody().marks[r.IntN(3)], &numbers[r.IntN(8)], nil}[r.IntN(5)]
	}
	someNumbers := func() []int {
		return [][]int{numbers[r.IntN(3):][:2+r.IntN(4)], numbers[r.IntN(3):5:6], somebody().marks[r.IntN(2):]}[r.IntN(3)]
	}
	v.Notes = map[string]*int{"a": someNumber(), "b": someNumber()}
	for i := range people {
		people[i] = person{name: fmt.Sprint(i), friend: somebody(), notes: []map[string]*int{v.Notes, {}, nil}[r.IntN(3)]}
	}
	v.Self.friend, v.Best = somebody(), somebody()
	v.People, v.Some = people[r.IntN(3):][:r.IntN(4)], people[r.IntN(3):3:3+r.IntN(4)]
	v.Numbers, v.Pair = someNumbers(), (*[2]int)(someNumbers())
	v.Pointers = []*int{someNumber(), someNumber(), someNumber()}
}

// count adds 1 to every number by every way that leads to it, and lists what it
// sees. Two sets of variables give the same list only if they share alike.
func (v *variables) count() (seen []string) {
	add := func(numbers ...*int) {
		for _, n := range numbers {
			if n != nil {
				*n++
				seen = append(seen, fmt.Sprint(*n))
			}
		}
	}
	visit := func(p *person) {
		for steps := 0; p != nil && steps < 3; p, steps = p.friend, steps+1 {
			add(&p.age, &p.marks[0], &p.marks[1], &p.marks[2], p.notes["a"], p.notes["b"])
			p.name += "+"
			seen = append(seen, p.name, fmt.Sprint(p.notes == nil, len(p.notes)))
		}
	}
	v.Notes["new"] = nil
	visit(&v.Self)
	visit(v.Best)
	for _, people := range [][]person{v.People, v.Some} {
		seen = append(seen, fmt.Sprint(len(people), cap(people)))
		for i := range cap(people) {
			visit(&people[:cap(people)][i])
		}
	}
	for i := range cap(v.Numbers) {
		add(&v.Numbers[:cap(v.Numbers)][i])
	}
	add(v.Pointers...)
	add(&v.Count, &v.Pair[0], &v.Pair[1], v.Notes["a"], v.Notes["b"])
	return seen
}

func TestWhatWasSharedIsStillShared(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		var before, after variables
		before.tangle(rapid.Uint64().Draw(r, "seed"))
		before.count()
		var file, again bytes.Buffer
		mistake.Check(snapshot.Write(&file, before.roots()...))
		s := mistake.Must(snapshot.Read(bytes.NewReader(file.Bytes())))
		for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}).Draw(r, "order") {
			mistake.Check(s.Root(i, after.roots()[i]))
		}
		runtime.GC()
		mistake.Check(snapshot.Write(&again, after.roots()...))
		if !bytes.Equal(file.Bytes(), again.Bytes()) {
			r.Errorf("unchanged values give other bytes, so every cell would save them again")
		}
		if got, want := after.count(), before.count(); !reflect.DeepEqual(got, want) {
			r.Errorf("got  %v\nwant %v", got, want)
		}
	})
}

func TestAPointerIntoARootThatIsNotRead(t *testing.T) {
	people := []person{{name: "Ann"}, {name: "Bob"}}
	name := &people[1].name
	var file bytes.Buffer
	mistake.Check(snapshot.Write(&file, &people, &name))
	var got *string
	mistake.Check(mistake.Must(snapshot.Read(&file)).Root(1, &got))
	runtime.GC()
	testkit.Equal(t, "name", *got, "Bob")
}

func TestTimesKeepTheirMomentAndZone(t *testing.T) {
	type stamp time.Time
	now := time.Now()
	got := testkit.Kept(t, []time.Time{now, now.UTC(), now.In(time.FixedZone("Nepal", 20700)), {}})
	// Round(0) drops the monotonic clock, which means nothing to another process.
	testkit.Equal(t, "local and UTC", got[0] == now.Round(0) && got[1] == now.UTC() && got[3].IsZero(), true) //nolint:staticcheck // == also compares the zones
	testkit.Equal(t, "another zone", got[2].String(), now.In(time.FixedZone("Nepal", 20700)).String())
	testkit.Equal(t, "under another name", time.Time(testkit.Kept(t, stamp(now))) == now.Round(0), true) //nolint:staticcheck // as above
}

func TestValuesOfOtherPackagesGoOnAsBefore(t *testing.T) {
	old, pcg, chaCha := oldrand.New(oldrand.NewSource(1)), rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewChaCha8([32]byte{1}))
	for _, draws := range [][2]func() uint64{
		{old.Uint64, testkit.Kept(t, old).Uint64}, {pcg.Uint64, testkit.Kept(t, pcg).Uint64}, {chaCha.Uint64, testkit.Kept(t, chaCha).Uint64},
	} {
		testkit.Equal(t, "the next draw", draws[1](), draws[0]())
	}

	var text, keptText strings.Builder
	text.WriteString("one")
	var file bytes.Buffer
	mistake.Check(snapshot.Write(&file, &text))
	mistake.Check(snapshot.ReadInto(&file, &keptText))
	keptText.WriteString(" two") // a builder points to itself, and stops if it has been copied
	testkit.Equal(t, "a builder", keptText.String(), "one two")

	testkit.Equal(t, "a big number", testkit.Kept(t, new(big.Int).Lsh(big.NewInt(1), 70)).String(), "1180591620717411303424")
	testkit.Equal(t, "a regexp", testkit.Kept(t, regexp.MustCompile(`\pL+\d`)).FindString("1 né2"), "né2")

	dense := mat.NewDense(3, 3, nil)
	both := testkit.Kept(t, []*mat.Dense{dense.Slice(1, 3, 1, 3).(*mat.Dense), dense})
	both[0].Set(0, 0, 5)
	testkit.Equal(t, "a view of a matrix", both[1].At(1, 1), 5)
	testkit.Equal(t, "keys that are NaN", len(testkit.Kept(t, map[float64]int{math.NaN(): 1, -math.NaN(): 2})), 2)
}

func TestAReportListIsKept(t *testing.T) {
	list := []any{"What I found", nnlab.Lines([]int{1, 2}, []int{3, 4}), nnlab.Dataset("wages").Head(2), nnlab.Digit(1), nnlab.Digits(1, 2),
		nnlab.Todo, [][]float64{{1}}, map[string][]any{"a": {uint8(1), nil}}, []int{}, []int(nil), time.Second}
	testkit.Equal(t, "the list", testkit.Kept(t, list), list)
}

func TestWhatWouldDifferIsRefused(t *testing.T) {
	var cache sync.Map
	cache.Store(1, 2)
	for want, value := range map[string]any{
		"an open file":         &os.Stdout,
		"a timer":              new(time.AfterFunc(time.Hour, func() {})),
		"an error":             &io.EOF,
		"a unique.Handle":      new(netip.MustParseAddr("127.0.0.1")),
		"it holds a":           &cache,
		"a *mat.Dense inside":  new(mat.Matrix(mat.NewDense(1, 1, nil))),
		"snapshot_test.person": &[]any{person{}},
		// The next cell may not link package hopfield.
		"(put its Figure() there)":     &[]any{hopfield.New(hopfield.Lab, 1, 2)},
		"a hopfield.Convention inside": &[]any{hopfield.Lab},
	} {
		refusal, ok := errors.AsType[*snapshot.Refusal](snapshot.Write(io.Discard, value))
		if !ok {
			t.Fatalf("%s: there was no refusal", want)
		}
		testkit.Contains(t, refusal.Error(), want)
	}
}

func TestLongChainsAndManySlicesOfOneList(t *testing.T) {
	const n = 50_000
	var chain *node
	words, tails := make([]string, n), make([][]string, n)
	for i := range n {
		chain = &node{next: chain}
		tails[i] = words[i:]
	}
	length := 0
	for link := testkit.Kept(t, chain); link != nil; link = link.next {
		length++
	}
	testkit.Equal(t, "links", length, n)
	var file bytes.Buffer
	mistake.Check(snapshot.Write(&file, &tails))
	if file.Len() > 10*n {
		t.Errorf("%d slices of one list take %d bytes", n, file.Len())
	}
}

func TestSendLeavesOutWhatIsPastTheEnd(t *testing.T) {
	first := make([]float64, 2, 100_000)
	var file bytes.Buffer
	mistake.Check(snapshot.Send(&file, &first))
	if file.Len() > 200 {
		t.Errorf("2 numbers take %d bytes", file.Len())
	}
}

func BenchmarkKeepALargeNet(b *testing.B) {
	net := hopfield.New(hopfield.Lab, 64, 64)
	var file bytes.Buffer
	for b.Loop() {
		var kept *hopfield.Net
		mistake.Check(snapshot.Write(&file, &net))
		mistake.Check(snapshot.ReadInto(&file, &kept))
	}
}
