// Package marked is what nnlab mark adds to each cell that it runs. Notebooks have no use for
// it, and a hand-in that imports it is refused. Outside the sandbox it does nothing.
//
// Its init runs before any of the student's code. It takes a secret from the sandbox's warden,
// who believes a verdict only with that secret. Only the teacher's calls lead to [At].
package marked

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Env names a variable that is set in the sandbox, to [Turn]. File descriptor 3 then gives the secret,
// and 4 takes the verdicts, each a line in the form Verdict.
const (
	Env = "NNLAB_MARKED"
	// Verdict is the secret, the call's number, the argument's position, the exercise, the outcome and the message.
	Verdict = "%s %d %d %q %q %q\n"
)

var (
	secret   []byte
	verdicts = io.Discard
)

// Turn says which cell is to run, in a program that has several.
var Turn, _ = strconv.Atoi(os.Getenv(Env))

// Rand stands in for the functions of math/rand/v2, which cannot be seeded, and gives every seed that a student leaves out.
var Rand = rand.New(&sharedSource{source: rand.NewPCG(1, 1)})

// N stands in for rand.N.
func N[Int ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64](n Int) Int {
	return Int(Rand.Int64N(int64(n)))
}

func init() {
	if os.Getenv(Env) == "" {
		return
	}
	secret, _ = io.ReadAll(os.NewFile(3, "secret")) // without it no verdict counts, not even the solution's
	verdicts = os.NewFile(4, "verdicts")
	random.Draw = Rand.IntN
	jobs.Display.Link(func(jobs.Output) (jobs.Done, error) { return jobs.Done{}, nil })
	if err := stayOneProcess(); err != nil {
		panic("the sandbox cannot set its limits: " + err.Error())
	}
}

type sharedSource struct {
	sync.Mutex
	source rand.Source
}

func (s *sharedSource) Uint64() uint64 {
	s.Lock()
	defer s.Unlock()
	return s.source.Uint64()
}

// At returns what stands in for one of the teacher's calls of nnlab.Show.
func At(call int) func(things ...any) {
	return func(things ...any) {
		nnlab.Show(things...)
		for position, thing := range things {
			if f, ok := thing.(figure.Figure); ok {
				thing = f.Content
			}
			if v, ok := thing.(figure.Verdict); ok {
				fmt.Fprintf(verdicts, Verdict, secret, call, position, v.Exercise, v.Outcome, v.Message)
			}
		}
	}
}

// InOrder ranges over a map in the same order each time.
func InOrder[K comparable, V any](m map[K]V) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		names := map[K]string{}
		for key := range m {
			names[key] = fmt.Sprint(key)
		}
		for _, key := range slices.SortedFunc(maps.Keys(m), func(a, b K) int { return cmp.Compare(names[a], names[b]) }) {
			if value, present := m[key]; present && !yield(key, value) {
				return
			}
		}
	}
}
