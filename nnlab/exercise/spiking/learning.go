package spiking

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// BestDelay checks the delay at which LTP is strongest, to within 3 ms.
func BestDelay(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.1", func() exercise.Verdict {
		curve := macgregor.Timing(macgregor.LTP(0.1))
		best := curve.Delays[slices.Index(curve.Changes, slices.Max(curve.Changes))]
		switch given := exercise.Number(answer); {
		case given <= 0:
			return exercise.Hint("At that delay the receiver does not fire after the sender, and nothing is learned.")
		case math.Abs(given-float64(best)) > 3:
			return exercise.Hint("The weight grows more at another delay. Where is the top of the curve?")
		}
		return exercise.Right("The curve is that of the NMDA receptor, which peaks %d ms after the sender's spike.", best)
	}, answer)
}

// Depressions checks which kind of LTD weakens the weight from a silent sender to a
// busy receiver, and which that from a busy sender to a silent receiver.
func Depressions(silentSender, silentReceiver any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		weakens := func(answer any, busy string) bool {
			kind := macgregor.HomoLTD(0.001)
			if strings.HasPrefix(exercise.Choice(answer, "hetero", "homo", "heterosynaptic", "homosynaptic"), "hetero") {
				kind = macgregor.HeteroLTD(0.001)
			}
			net := macgregor.New(1)
			tract := net.Connect(net.AddLayer("receiver", 1), net.AddLayer("sender", 1), macgregor.Weight(0.005), kind)
			net.Layer(busy).SetInput(0.05)
			net.Run(100)
			return tract.Weight(0, 0) < 0.005
		}
		if !weakens(silentSender, "receiver") || !weakens(silentReceiver, "sender") {
			return exercise.Hint("Look at the two formulas: whose spike sets each of them off?")
		}
		return exercise.Right("One clears out senders that did not help, and the other punishes senders that cry wolf.")
	}, silentSender, silentReceiver)
}

// Normalized checks the weights 0.2, 0.3 and 0.5 of a normalising tract, after LTP has added 0.25 to the first.
func Normalized(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.3", func() exercise.Verdict {
		const delay = 32
		net := macgregor.New(1)
		senders, receiver := net.AddLayer("senders", 3), net.AddLayer("receiver", 1)
		tract := net.Connect(receiver, senders, macgregor.Normalizing(), macgregor.LTP(0.25*0.1/macgregor.Pair(delay, macgregor.LTP(0.1))))
		for j, w := range []float64{0.2, 0.3, 0.5} {
			tract.SetWeight(0, j, w)
		}
		senders.SetFires(0, true)
		net.Act(delay)
		receiver.SetFires(0, true)
		net.Learn()
		given := exercise.Numbers(answer)
		switch {
		case len(given) != 3:
			return exercise.Hint("Give all three weights.")
		case math.Abs(given[0]+given[1]+given[2]-1) > 0.01:
			return exercise.Hint("The weights must add up to what they did before.")
		case !slices.EqualFunc(given, tract.Weights()[0], func(a, b float64) bool { return math.Abs(a-b) < 0.004 }):
			return exercise.Hint("The sum is right. But all three weights, the first too, are multiplied by the same factor.")
		}
		return exercise.Right("What one weight gains, the others lose: the senders compete.")
	}, answer)
}

// recall gives the net's layer "cells" the first half of a pattern, and returns what fires.
func recall(net *macgregor.Net, p pattern.Pattern) pattern.Pattern {
	cells, on := net.Layer("cells"), slices.Collect(p.Active())
	defer func(learning bool) { net.Learning = learning }(net.Learning)
	net.Learning = false
	net.Reset()
	cells.Present(p.TurnOff(on[len(on)/2:]...), 0.1)
	return net.Run(200).Fired(cells)
}

// OwnPattern checks that a net completes a pattern of the student's own, which is not the example.
func OwnPattern(example pattern.Pattern, net, mine any) exercise.Verdict {
	return exercise.Check("Exercise 5.1", func() exercise.Verdict {
		p := exercise.As[pattern.Pattern](mine, "a pattern, made with pattern.Draw")
		if p.Equal(example) || p.Count() < 2 {
			return exercise.Hint("Draw a pattern of your own, with about 30 units on.")
		}
		switch fired := recall(exercise.As[*macgregor.Net](net, "a net, made with build"), p); {
		case fired.Equal(p):
			return exercise.Right("From its first half, the net brings back all %d neurons and no others.", p.Count())
		case fired.Count() > fired.And(p).Count():
			return exercise.Hint("Neurons outside the pattern fire too. Is the pattern very large, or the inhibition weak?")
		}
		return exercise.Hint("From its first half, part of the pattern stays silent. Did you teach it, and has it about 30 units on?")
	}, net, mine)
}

// Inhibition checks a weight of inhibition with which a taught net completes a
// pattern, while with a quarter of it the net does not.
func Inhibition(build func(float64) *macgregor.Net, teach func(*macgregor.Net, pattern.Pattern), p pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 5.2", func() exercise.Verdict {
		completes := func(inhibition float64) bool {
			net := build(inhibition)
			teach(net, p)
			return recall(net, p).Equal(p)
		}
		switch given := exercise.Number(answer); {
		case !completes(given):
			return exercise.Hint("With that inhibition the net does not give back just the pattern.")
		case completes(given / 4):
			return exercise.Hint("That works, but so does a quarter of it.")
		}
		return exercise.Right("With much less than that, excitation runs away.")
	}, answer)
}
