package willshawlab

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// XOR is a student's own patterns for 1.2: four inputs, and the outputs C and D.
type XOR struct{ A, B, Or, Not, C, D pattern.Pattern }

// mostUnits keeps the matrix small enough for a pencil.
const mostUnits = 16

// fault says what is wrong with the patterns, or is empty.
func (x XOR) fault() string {
	size, shared := x.A.Len(), func() int { return x.A.And(x.B).Count() }
	switch {
	case min(size, x.B.Len(), x.Or.Len(), x.Not.Len(), x.C.Len(), x.D.Len()) == 0:
		return "Give all six patterns: A, B, Or, Not, C and D."
	case x.B.Len() != size || x.Or.Len() != size || x.Not.Len() != size:
		return "A, B, Or and Not go into the same input layer, so they need the same number of units."
	case x.C.Len() != x.D.Len():
		return "C and D come out of the same output layer, so they need the same number of units."
	case max(size, x.C.Len()) > mostUnits:
		return fmt.Sprintf("Keep to at most %d units in a pattern: you will be working by hand.", mostUnits)
	case shared() == 0:
		return "A and B need a unit that is on in both."
	case shared() == x.A.Count() || shared() == x.B.Count():
		return "A and B each need a unit that is off in the other."
	case x.A.Or(x.B).Count() == size:
		return "There must be a unit that is off in both A and B."
	case !x.Or.Equal(x.A.Or(x.B)):
		return "Or must be on exactly where A is on, or B, or both."
	case !x.Not.Equal(x.Or.Inverse()):
		return "Not must be on exactly where Or is off."
	case x.C.Equal(x.D) || min(x.C.Count(), x.D.Count()) == 0:
		return "C and D must differ, and each needs a unit that is on."
	}
	return ""
}

func (x XOR) inputs() []pattern.Pattern {
	return []pattern.Pattern{x.A.Named("A"), x.B.Named("B"), x.Or.Named("Or"), x.Not.Named("Not")}
}

var steps = []string{"a", "b", "c"}

// netAfter has learned the pairs up to a step of 1.2.
func (x XOR) netAfter(step string) *willshaw.Net {
	net, c, d := willshaw.New(x.A.Len(), x.C.Len()), x.C.Named("C"), x.D.Named("D")
	for i, output := range []pattern.Pattern{c, c, d, d}[:2+slices.Index(steps, exercise.Choice(step, steps...))] {
		net.Learn(x.inputs()[i], output)
	}
	return net
}

// withPatterns is a check that needs the student's patterns to be right first.
func withPatterns(name string, x XOR, judge func() exercise.Verdict, answers ...any) exercise.Verdict {
	return exercise.Check(name, func() exercise.Verdict {
		if fault := x.fault(); fault != "" {
			return exercise.Hint("First get your patterns right, at the start of 1.2. %s", fault)
		}
		return judge()
	}, answers...)
}

// Patterns checks that the patterns are as 1.2 asks.
func Patterns(x XOR) exercise.Verdict {
	return exercise.Check("1.2, the patterns", func() exercise.Verdict {
		if fault := x.fault(); fault != "" {
			return exercise.Hint("%s", fault)
		}
		nnlab.Show(append(x.inputs(), x.C.Named("C"), x.D.Named("D")))
		return exercise.Right("The checks below use these patterns.")
	}, x)
}

// Matrix checks the matrix after step "a", "b" or "c" of 1.2.
func Matrix(step string, x XOR, matrix any) exercise.Verdict {
	return withPatterns("1.2"+step+", the matrix", x, func() exercise.Verdict { return judgeMatrix(x.netAfter(step), matrix) }, matrix)
}

// FirstOutputs checks what A and B retrieve after step a.
func FirstOutputs(x XOR, fromA, fromB any) exercise.Verdict {
	return outputsAfter("a", x, "A and B each retrieve C, so this half of the task works.", fromA, fromB)
}

// Outputs checks what A and B retrieve after step b.
func Outputs(x XOR, fromA, fromB any) exercise.Verdict {
	return outputsAfter("b", x, "A and B now give C and D together, although neither was ever paired with D.", fromA, fromB)
}

func outputsAfter(step string, x XOR, lesson string, answers ...any) exercise.Verdict {
	return withPatterns("1.2"+step+", the outputs", x, func() exercise.Verdict {
		for i, answer := range answers {
			if hint := markOutput(x.netAfter(step), x.inputs()[i], answer); hint != "" {
				return exercise.Hint("%s", hint)
			}
		}
		return exercise.Right("%s", lesson)
	}, answers...)
}

// Net checks that a net has learned all four pairs of 1.2.
func Net(x XOR, net any) exercise.Verdict {
	return withPatterns("1.2c, the net", x, func() exercise.Verdict {
		mine := exercise.As[*willshaw.Net](net, "a net made by willshaw.New")
		if !slices.EqualFunc(mine.Weights(), x.netAfter("c").Weights(), slices.Equal) {
			return exercise.Hint("This net's weights are not those of step c. Teach a new net all four pairs, and nothing else.")
		}
		return exercise.Right("The net agrees with your pencil.")
	}, net)
}

// Scheme checks two nets in series on the student's inputs, or takes the word
// "impossible". The outputs C and D are whatever the nets give.
func Scheme(x XOR, scheme any) exercise.Verdict {
	return withPatterns("1.3", x, func() exercise.Verdict {
		if _, isWord := scheme.(string); isWord {
			exercise.Choice(scheme, "impossible")
			return exercise.Right("That can be defended, for ordinary C and D. Your argument below is what counts, and your teacher will judge it.")
		}
		series := exercise.As[willshaw.Series](scheme, `two nets joined by willshaw.InSeries, or the word "impossible"`)
		nets := series.Nets()
		if len(nets) != 2 {
			return exercise.Hint("Use two nets, not %d.", len(nets))
		}
		return judgeSeries(x, willshaw.InSeries(nets[0].WithThreshold(1), nets[1].WithThreshold(1)))
	}, scheme)
}

func judgeSeries(x XOR, series willshaw.Series) exercise.Verdict {
	middles, outputs := lists.Map(x.inputs(), series.Nets()[0].Output), lists.Map(x.inputs(), series.Output)
	nnlab.Show(pattern.Grid(x.inputs(), middles, outputs).RowNames("input", "middle", "output"))
	switch c, d := outputs[0], outputs[2]; {
	case !outputs[1].Equal(c):
		return exercise.Hint("A and B give different outputs, but both should give C.")
	case d.Equal(c):
		return exercise.Hint("Or gives the same output as A and B. How does its middle pattern follow from theirs?")
	case !outputs[3].Equal(d):
		return exercise.Hint("Or and Not give different outputs, but both should give D.")
	case d.Count() == 0:
		return exercise.Right("You found a loophole: D is silence. Or reaches no middle unit, so nothing comes out.")
	}
	return exercise.Right("You found a loophole: C is part of D. Or leaves a smaller middle pattern, and a smaller cue gives a larger output.")
}
