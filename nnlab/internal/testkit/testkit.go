// Package testkit holds the assertions that the tests of several packages share.
package testkit

import (
	"flag"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

// Stops asserts that f stops with a mistake, not a crash, whose sentence holds want.
func Stops(t testing.TB, want string, f func()) {
	t.Helper()
	var recovered any
	func() {
		defer func() { recovered = recover() }()
		f()
	}()
	if err, ok := recovered.(*mistake.Error); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("stopped with %v, want a mistake that says %q", recovered, want)
	}
}

// Equal asserts that got and want are deeply equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// Near asserts that got is within tolerance of want.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %v, want %v ± %v", what, got, want, tolerance)
	}
}

// Contains asserts that text holds each of wants.
func Contains(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("missing %q in:\n%s", want, text)
		}
	}
}

// Kept returns value as the next cell would get it from nnlab.Keep.
func Kept[T any](t testing.TB, value T) T {
	t.Helper()
	var pipe strings.Builder
	if err := snapshot.Write(&pipe, &value); err != nil {
		t.Fatal(err)
	}
	var restored T
	if err := snapshot.ReadInto(strings.NewReader(pipe.String()), &restored); err != nil {
		t.Fatal(err)
	}
	return restored
}

// Property runs a rapid check from a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
