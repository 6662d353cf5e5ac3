// Package rescorla is Rescorla and Wagner's (1972) model of Pavlovian conditioning:
// cues gain or lose strength only as far as the outcome of a trial is a surprise.
//
// A trial is written as its cues, each a capital letter, and then + if the outcome
// follows or - if it does not: "AB+". [Learner.Train] runs one phase of an experiment.
// The equation is in rule.go.
package rescorla
