// Package jets checks the exercises of the notebook on Jets and Sharks.
package jets

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/iac"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// TwoCycles checks the activation of a cued name after one cycle and after two.
func TwoCycles(first, second any) exercise.Verdict {
	return exercise.Check("Exercise 11.1", func() exercise.Verdict {
		recall := iac.FromTable(classics.Gangs()).Probe("Ken")
		if math.Abs(exercise.Number(first)-recall.Until(1).Activation("Ken")) > 0.006 {
			return exercise.Hint("The unit starts at a = −0.1, so 1 − a is more than 1. Work out Δa, and add it to that start.")
		} else if math.Abs(exercise.Number(second)-recall.Until(2).Activation("Ken")) > 0.006 {
			return exercise.Hint("The first is right. Put it in for a, and mind the decay: the unit is no longer at rest.")
		}
		return exercise.Right("Each step is smaller than the last, until input and decay balance.")
	}, first, second)
}

// Description checks for two properties that bring back the name Earl.
func Description(answer any) exercise.Verdict {
	return exercise.Check("Exercise 11.2", func() exercise.Verdict {
		men := classics.Gangs()
		cues := exercise.As[[]string](answer, `a list of properties, written like []string{"Jets", "single"}`)
		recall := iac.FromTable(men).Probe(cues...)
		isMan := func(cue string) bool { return cue[0] == '_' || slices.Contains(men.Texts("name"), cue) }
		switch winner := recall.Winner("name"); {
		case slices.ContainsFunc(recall.Cues, isMan):
			return exercise.Hint("Use only properties: no name, and no instance.")
		case len(cues) > 2:
			return exercise.Hint("Use no more than two cues.")
		case winner == "":
			return exercise.Hint("No one name wins, so those cues fit several men equally, or none well. Which two of Earl's properties has nobody else?")
		case winner != "Earl":
			return exercise.Hint("That brings back %s. Look up Earl in the table.", winner)
		}
		return exercise.Right("Two properties found the man, and he brought back the rest.")
	}, answer)
}

// Stereotype checks how many Jets have the age, school and marriage of the typical Jet.
func Stereotype(answer any) exercise.Verdict {
	return exercise.Check("Exercise 11.3", func() exercise.Verdict {
		recall, fitting := iac.FromTable(classics.Gangs()).Probe("Jets"), classics.Gangs().Equal("gang", "Jets")
		for _, pool := range []string{"age", "school", "marriage"} {
			fitting = fitting.Equal(pool, recall.Winner(pool))
		}
		if exercise.Whole(answer) != fitting.Len() {
			return exercise.Hint("Take the reddest unit of each of the three pools. Count only Jets who have all three at once.")
		}
		return exercise.Right("The typical Jet does not exist.")
	}, answer)
}

// Guesses checks for how many men the net guesses a job that it was never told.
func Guesses(answer any) exercise.Verdict {
	return exercise.Check("Exercise 11.4", func() exercise.Verdict {
		given, men, right := exercise.Whole(answer), classics.Gangs(), 0
		net, jobs := iac.FromTable(men), men.Texts("job")
		for i, name := range men.Texts("name") {
			forgetful := net.Copy()
			forgetful.Cut("_"+name, jobs[i])
			if forgetful.Probe(name).Winner("job") == jobs[i] {
				right++
			}
		}
		if given != right {
			return exercise.Hint("Count the rows in which the guess is the same as the job. Lance counts too, and an empty guess does not.")
		}
		return exercise.Right("Lance was a lucky choice for an example.")
	}, answer)
}

// FalseMemory checks the cycle from which the net has Ken's age wrong.
func FalseMemory(answer any) exercise.Verdict {
	return exercise.Check("Exercise 11.5", func() exercise.Verdict {
		net := iac.FromTable(classics.Gangs())
		net.Cycles = 300
		recall, cycle := net.Probe("Ken"), 0
		for recall.Until(cycle).Winner("age") != "30s" {
			cycle++
		}
		if math.Abs(exercise.Number(answer)-float64(cycle)) > 8 {
			return exercise.Hint("Ken is in his 20s. Find where the curve of another age crosses that one.")
		}
		return exercise.Right("From cycle %d on, the net has him ten years older.", cycle)
	}, answer)
}

// NoDeadNodes checks a competitive learning rule, under which nearly all nodes must win, and specialise.
func NoDeadNodes(answer any) exercise.Verdict {
	return exercise.Check("Exercise 11.6", func() exercise.Verdict {
		const nodes, nets = 5, 10
		rule := exercise.As[func(workspace.Connection) float64](answer, "a function of a workspace.Connection, as in the example")
		workspace.Define("checked", winnerTakesAll, rule)
		var used, fit float64
		for seed := range nets {
			winners, share := compete(nodes, seed)
			used, fit = used+float64(winners)/nets, fit+share/nets
		}
		if fit < 0.48 { // weights that are all the same give 1/3
			return exercise.Hint("The nodes have not become specialists. The winner's own learning must stay much stronger than anything that you add.")
		} else if used < nodes-0.5 {
			return exercise.Hint("Of %d nodes, only %.1f ever win, on average. Could a loser's weights creep up until it wins something? A tiny step is enough.", nodes, used)
		}
		return exercise.Right("Of %d nodes, %.1f now win, on average, and each is still a specialist.", nodes, used)
	}, answer)
}

func winnerTakesAll(u workspace.Unit) float64 {
	if u.Input > u.Rival {
		return 1
	}
	return 0
}

// compete trains a net on the men. It counts the nodes that then win, and gives
// the mean share of a winner's weights that lies on the properties of its man.
func compete(nodes, seed int) (winners int, fit float64) {
	ws, men := workspace.NewOwn("checked", seed), classics.GangPatterns()
	input, kinds := ws.InsertLayer("man", 3, 4), ws.InsertLayer("kinds", nodes, 1)
	tract := ws.InsertTract(kinds, input)
	ws.Train(20, men...)
	weights, hasWon := tract.Weights(), map[int]bool{}
	for _, man := range men {
		input.SetPattern(man)
		ws.ActStep()
		winner := slices.Index(kinds.Activations(), 1)
		if winner < 0 {
			continue
		}
		hasWon[winner] = true
		var own, all float64
		for j, bit := range man.Bits() {
			own, all = own+bit*weights[winner][j], all+math.Abs(weights[winner][j])
		}
		if all > 0 {
			fit += own / all / float64(len(men))
		}
	}
	return len(hasWon), fit
}
