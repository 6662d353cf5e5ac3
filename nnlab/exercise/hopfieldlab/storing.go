package hopfieldlab

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Hebb checks a student's own weight matrix, in a step of exercise 3, against
// the weights that storing the patterns gives.
func Hebb(step string, answer any, stored ...pattern.Pattern) exercise.Verdict {
	return exercise.Check("Exercise "+step, func() exercise.Verdict {
		given := exercise.As[matrix.Matrix](answer, "a matrix, made with matrix.Outer, Plus and Minus")
		right := hopfield.Store(hopfield.Lab, stored...).Weights()
		if rows, columns := given.Dims(); rows != len(right) || columns != len(right) {
			return exercise.Hint("Your matrix is %d × %d, but the net has %d neurons.", rows, columns, len(right))
		}
		if given.Equal(right) {
			return exercise.Right("Those are the weights that Hebb's rule gives.")
		}
		if given.Minus(matrix.Identity(len(right)).Times(given[0][0])).Equal(right) {
			return exercise.Hint("Only the diagonal is wrong: it holds %v, not 0. Each outer product goes with one identity matrix.", given[0][0])
		}
		return exercise.Hint("Check which outer products you add and which you take away, each once. If you build on an earlier matrix, run its cell again first: you may have changed it.")
	}, answer)
}

// fourPatterns are p1 to p4.
func fourPatterns() []pattern.Pattern {
	on := pattern.AllOn(10, 10)
	return []pattern.Pattern{on.Named("p1"), on.Inverse().Named("p2"), on.TopRowsOff(3).Named("p3"), on.TopRowsOff(5).Named("p4")}
}

// BothStable checks whether p1 and p2 are stable once stored.
func BothStable(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.3", func() exercise.Verdict {
		p := fourPatterns()[:2]
		if exercise.YesNo(answer) != hopfield.Store(hopfield.Lab, p...).Holds(p...) {
			return exercise.Hint("Run the net from each, and read the line under the figure. Did any neuron change?")
		}
		return exercise.Right("In both, every neuron agrees with all 99 others.")
	}, answer)
}

// WithTwoStored checks where p3 and p4 end in the net that holds p1 and p2.
func WithTwoStored(fromP3, fromP4 any) exercise.Verdict {
	p := fourPatterns()
	return cuesEnd("3.4", hopfield.Store(hopfield.Lab, p[:2]...), "One cue has a clear winner, and one is left to chance.", fromP3, fromP4)
}

// WithThreeStored checks where p3 and p4 end once p3 is stored too.
func WithThreeStored(fromP3, fromP4 any) exercise.Verdict {
	p := fourPatterns()
	return cuesEnd("3.6", hopfield.Store(hopfield.Lab, p[:3]...), "A new memory draws in the cues that are near it.", fromP3, fromP4)
}

// AfterUnlearning checks where p3 and p4 end once p3 is unlearned.
func AfterUnlearning(fromP3, fromP4 any) exercise.Verdict {
	p := fourPatterns()
	net := hopfield.Store(hopfield.Lab, p[:3]...)
	net.Unlearn(p[2])
	return cuesEnd("3.7", net, "Unlearning has left no trace: the weights are exactly those of 3.2 again.", fromP3, fromP4)
}

func cuesEnd(step string, net *hopfield.Net, lesson string, answers ...any) exercise.Verdict {
	return exercise.Check("Exercise "+step, func() exercise.Verdict {
		for i, cue := range fourPatterns()[2:] {
			named, possible := namedIn(answers[i]), endingsOf(net, cue)
			for _, p := range named {
				if !slices.ContainsFunc(possible, p.Equal) {
					return exercise.Hint("From %s the net does not end in %s. Compare your runs with the pictures of 3.1.", cue.Name(), cmp.Or(p.Name(), "that pattern"))
				}
			}
			if len(named) < len(possible) {
				return exercise.Hint("From %s that can happen, but does it always? Look at all eight runs, and try another seed.", cue.Name())
			}
		}
		return exercise.Right("%s", lesson)
	}, answers...)
}

// namedIn returns the patterns that an answer is, or names as in "p2 or P1".
func namedIn(answer any) []pattern.Pattern {
	if p, ok := answer.(pattern.Pattern); ok {
		return []pattern.Pattern{p}
	}
	text, _ := answer.(string)
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	named := slices.DeleteFunc(fourPatterns(), func(p pattern.Pattern) bool { return !slices.Contains(words, p.Name()) })
	if len(named) == 0 {
		mistake.Panicf(`the answer should name one or more of the four patterns, as in "p3" or "p3 or p4"`)
	}
	return named
}
