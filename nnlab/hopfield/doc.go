// Package hopfield is the Hopfield network: units that are on or off, all joined
// to each other, which settle from a cue into a stored pattern.
//
// Make a net with [Store] or [FromWeights], giving the [Convention] or another
// [Rule]. [Net.Run] follows it step by step from one cue, [Net.Recall] only says
// where it ends, and [Net.Test] tries many patterns. None of the three changes
// the net. All run until the net is stable, unless an [Option] says otherwise.
//
// The weight in row i and column j runs to unit i from unit j. Code counts units
// from 0; a step trace, like the lab, counts neurons from 1.
//
// The rules of learning and updating are in rule.go.
package hopfield
