// Package td is temporal-difference learning, as Montague, Dayan and Sejnowski (1996)
// used it for the firing of dopamine cells.
//
// A trial is a row of time steps, in which a cue and a reward may come. From the cue
// on, each step has its own weight, which learns how much reward is still to come.
// [Learner.Train] gives trials, and [Learner.Test] gives one without learning. The
// equations are in rule.go.
package td
