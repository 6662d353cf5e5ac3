// Package exercise is what the checks of all notebooks are made of. The checks
// themselves are in a package for each notebook, below this one.
//
// A check computes the right answer from the model, accepts every valid answer,
// and meets a wrong one with a hint that does not give the answer away.
package exercise

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Verdict is what a check says. Give it to nnlab.Show.
type Verdict = figure.Verdict

// Check gives the verdict of judge on some answers, for the exercise of that name.
// It does not call judge while an answer is still nnlab.Todo, nil or empty.
// If judge stops with a mistake, as [Number] does on text, that is the hint.
func Check(name string, judge func() Verdict, answers ...any) Verdict {
	verdict := Verdict{Outcome: figure.Unanswered}
	if !slices.ContainsFunc(answers, isBlank) {
		if err := mistake.Catch(func() { verdict = judge() }); err != nil {
			verdict = Hint("Look again: %v.", err)
		}
	}
	verdict.Exercise = name
	return verdict
}

// Right is the verdict on a right answer, with what it shows.
func Right(format string, args ...any) Verdict {
	return Verdict{Outcome: figure.Passed, Message: fmt.Sprintf(format, args...)}
}

// Hint is the verdict on a wrong answer.
func Hint(format string, args ...any) Verdict {
	return Verdict{Outcome: figure.Failed, Message: fmt.Sprintf(format, args...)}
}

func isBlank(answer any) bool {
	switch v := reflect.ValueOf(answer); v.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Pointer, reflect.Func, reflect.Struct:
		return v.IsZero()
	}
	return answer == nnlab.Todo
}
