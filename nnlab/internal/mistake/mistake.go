// Package mistake is how nnlab stops on misuse: a panic with one typed error
// that holds a plain sentence. Cells have no room for "if err != nil".
package mistake

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
)

// Error is a sentence for the student, and the calls that led to it.
type Error struct {
	Cause   error
	Callers []uintptr
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Unguarded sees, when set, a mistake that no Catch awaits. A cell's variables are
// initialised before any function can recover, so the notebook reports from here.
var Unguarded func(*Error)

var catching atomic.Int32

// Panicf stops with a sentence that names what was given and what was expected.
func Panicf(format string, args ...any) {
	Check(fmt.Errorf(format, args...))
}

// Check stops with err, unless it is nil.
func Check(err error) {
	if err == nil {
		return
	}
	// An earlier mistake may come from a worker, whose calls do not reach back to the student's line.
	e := &Error{Cause: err, Callers: callers()}
	if earlier, ok := errors.AsType[*Error](err); ok {
		e.Callers = slices.Concat(earlier.Callers, e.Callers)
	}
	if Unguarded != nil && catching.Load() == 0 {
		Unguarded(e)
	}
	panic(e)
}

// Must returns value, or stops with err.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// From turns a recovered value into an Error. Call it in the deferred function,
// where the stack still shows the line that failed.
func From(recovered any) *Error {
	if e, ok := recovered.(*Error); ok {
		return e
	}
	cause, ok := recovered.(error)
	if !ok {
		cause = fmt.Errorf("%v", recovered)
	}
	calls := callers()
	if bug := findBug(cause, calls); bug != nil {
		cause = bug
	}
	return &Error{Cause: cause, Callers: calls}
}

func callers() []uintptr {
	counters := make([]uintptr, 64)
	return counters[:runtime.Callers(3, counters)]
}

// Catch calls f and returns the mistake that stopped it, if any, as an *Error.
// A [Bug] is raised again, so that no caller can word it as someone's mistake.
func Catch(f func()) error {
	err := CatchAll(f)
	if IsBug(err) {
		Check(err)
	}
	return err
}

// CatchAll also returns a [Bug]. It is for the edge of a cell, a goroutine or a
// process, which passes the error on as it is.
func CatchAll(f func()) (err error) {
	catching.Add(1)
	defer func() {
		catching.Add(-1)
		if r := recover(); r != nil {
			err = From(r)
		}
	}()
	f()
	return nil
}

// UnlessRate stops unless value lies from 0 to 1.
func UnlessRate(name string, value float64) {
	if value < 0 || value > 1 || math.IsNaN(value) {
		Panicf("%s is %v, but it must be from 0 to 1 (write 10%% as 0.1)", name, value)
	}
}

// UnlessWithin stops unless value lies from low to high.
func UnlessWithin[T int | float64](name string, value, low, high T) {
	if value < low || value > high || math.IsNaN(float64(value)) {
		Panicf("%s is %v, but it must be from %v to %v", name, value, low, high)
	}
}

// UnlessAtLeast stops if value is below low or is not a finite number.
func UnlessAtLeast[T int | float64](name string, value, low T) {
	if value < low || math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		Panicf("%s is %v, but it must be a number of at least %v", name, value, low)
	}
}

// UnlessIndex stops unless index is one of 0 to count-1. Kind is a singular
// noun, such as "unit".
func UnlessIndex(kind string, index, count int) {
	if index < 0 || index >= count {
		Panicf("there is no %s %d: there are %d, counted from 0", kind, index, count)
	}
}

// NotFinite names the first of values that is NaN or infinite, or returns nil.
func NotFinite(name string, values []float64) error {
	for i, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("%s has %v at position %d (counted from 0), where it needs an ordinary number", name, v, i)
		}
	}
	return nil
}
