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
	switch given := len(slices.DeleteFunc(slices.Clone(answers), isBlank)); given {
	case len(answers):
		if err := mistake.Catch(func() { verdict = judge() }); err != nil {
			verdict = Hint("Look again: %v.", err)
		}
	case 0:
	default:
		verdict.Message = fmt.Sprintf("You have given %d of its %d answers, and the check waits for all.", given, len(answers))
	}
	verdict.Exercise = name
	return verdict
}

// Needs stops a judge if a kept variable that an earlier cell should have filled is
// still empty. The hint gives the variable's name, and where that cell is.
func Needs(value any, name, where string) {
	if isBlank(value) {
		mistake.Panicf("%s is still empty. Run the cell of %s first, in which it must get its value with = and not with :=", name, where)
	}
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
