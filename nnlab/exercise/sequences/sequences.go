// Package sequences checks the exercises of the notebook on sequences.
package sequences

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Predictable checks which bit of a triple can be predicted, and the best guess for the others.
func Predictable(place, guess any) exercise.Verdict {
	return exercise.Check("Exercise 15.1", func() exercise.Verdict {
		if exercise.Choice(place, "first", "second", "third") != "third" {
			return exercise.Hint("That bit is a toss of a coin. Which one follows from others?")
		}
		if g := exercise.Number(guess); math.Abs(g-0.5) > 0.01 {
			return exercise.Hint("The place is right. With 0 and 1 equally likely, your guess has a mean squared error of %.3f, and another has less.", (g*g+(1-g)*(1-g))/2)
		}
		return exercise.Right("A net that minimises its squared error learns to give the probability of a 1.")
	}, place, guess)
}

// Control checks for a run on the XOR stream by a net without a context.
func Control(answer any) exercise.Verdict {
	return exercise.Check("Exercise 15.2", func() exercise.Verdict {
		run := exercise.As[backprop.Run](answer, "a run, as backprop.Train gives it")
		if slices.ContainsFunc(run.Net().State().Layers, func(l backprop.LayerState) bool { return l.ContextOf != nil }) {
			return exercise.Hint("This net still has its context layer. Which setting gave it that?")
		}
		third := run.CaseErrors().Equal("next place", "third").MeansBy("next place").Numbers("error")[0]
		return exercise.Right("Without a memory its error on the third bit is %.2f, where guessing gives 0.5.", third)
	}, answer)
}

// AfterAWord checks the best prediction of two features of a word's first letter.
func AfterAWord(consonant, high any) exercise.Verdict {
	return exercise.Check("Exercise 15.3", func() exercise.Verdict {
		firsts := classics.Letters(100, 1).MeansBy("letter").Equal("letter", "b", "d", "g")
		isMean := func(answer any, feature string) bool {
			values := firsts.Numbers(feature)
			return math.Abs(exercise.Number(answer)-(values[0]+values[1]+values[2])/3) < 0.011
		}
		if !isMean(consonant, "consonant") {
			return exercise.Hint("The word is over. Which letters can come next, and what do they have for that feature?")
		} else if !isMean(high, "high") {
			return exercise.Hint("The first is right. Three letters are equally likely, so take the mean of their values for high. Write it as a decimal: in Go, 2/3 is 0.")
		}
		return exercise.Right("It can be sure that a consonant comes, and not which. So some error must stay.")
	}, consonant, high)
}

// Branches checks how many word classes form a branch under two ways of clustering the student's own patterns.
func Branches(words dataset.Table, ward, average any) exercise.Verdict {
	return exercise.Check("Exercise 15.4", func() exercise.Verdict {
		exercise.Needs(words, "words", "the net of words")
		found := func(linkage dataset.Linkage) int {
			tree := words.Distances().Tree(linkage)
			return len(lists.Filter(classics.WordClasses(), func(c classics.WordClass) bool { return tree.HasBranch(c.Words...) }))
		}
		byWard, byAverage := found(dataset.Ward), found(dataset.Average)
		switch {
		case exercise.Whole(ward) != byWard:
			return exercise.Hint("Count the rows that say yes, for the tree by dataset.Ward.")
		case exercise.Whole(average) != byAverage:
			return exercise.Hint("The first is right. Change dataset.Ward to dataset.Average, and count again.")
		case byWard == byAverage:
			return exercise.Right("For your net the two agree. For most seeds, average linkage finds fewer: try another.")
		}
		return exercise.Right("The same patterns give %d classes by one method and %d by the other.", byWard, byAverage)
	}, ward, average)
}
