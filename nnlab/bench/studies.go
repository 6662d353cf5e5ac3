package main

import (
	"sync"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/iac"
	"github.com/nnlab-go/course/nnlab/rescorla"
	"github.com/nnlab-go/course/nnlab/td"
)

// studies are the classic simulations, as their notebooks run them.
var studies = []model{
	{"study-jets", studyJets, 0.4819, 0.0001},
	{"study-rescorla", studyRescorla, 0.598, 0.0001},
	{"study-dopamine", studyDopamine, 1, 0.0001},
	{"study-interference", studyInterference, 0.66, 0.08},
	{"study-semantics", studySemantics, 0.026, 0.012},
	{"study-xor", studyXOR, 0.47, 0.03},
	{"study-letters", studyLetters, 0.165, 0.015},
	{"study-words", studyWords, 0.174, 0.004},
}

var gangNet = sync.OnceValue(func() *iac.Net { return iac.FromTable(classics.Gangs()) })

func studyJets(j job) float64 {
	net := gangNet().Copy()
	net.Cycles = j.size(100, 1)
	sum := net.Probe("Ken").Activation("Sharks") + net.Probe("Sharks", "20s").Activation("Ken") + net.Probe("Jets").Activation("single")
	net.Cut("_Lance", "burglar")
	return (sum + net.Probe("Lance").Activation("burglar")) / 4
}

func studyRescorla(j job) float64 {
	designs := [][][]string{{{"A+"}, {"A-"}}, {{"A+"}, {"AB+"}}, {{"AB+"}}, {{"A+", "AB-"}}, {{"A+", "B+"}, {"AB+"}}}
	sum := 0.0
	for _, phases := range designs {
		rat := rescorla.New()
		for _, trials := range phases {
			rat.Train(j.size(50, 1), trials...)
		}
		sum += rat.Strength("A")
	}
	return sum / float64(len(designs))
}

func studyDopamine(j job) float64 {
	monkey, paired := td.New(), td.Trial{Cue: 41, Reward: 54}
	monkey.Train(j.size(100, 1), paired)
	return monkey.Test(paired).Delta[41]
}

// The materials are made once, from one seed, as the other workloads read their tables once.
var (
	pairedLists  = sync.OnceValue(func() classics.Lists { return classics.PairedLists(1) })
	livingThings = sync.OnceValue(func() dataset.Task { return classics.LivingThings().Marked() })
	xorStream    = sync.OnceValue(func() dataset.Task { return classics.XORStream(1000, 1).PredictNext("bit") })
	letterStream = sync.OnceValue(func() dataset.Task {
		return classics.Letters(1000, 1).PredictNext("consonant", "vowel", "interrupted", "high", "back", "voiced")
	})
	wordStream = sync.OnceValue(func() dataset.Task { return classics.Sentences(3000, 1).OneHot("word").PredictNext("word_*") })
)

// allCases is a schedule without tests on the way.
func (j job) allCases(epochs float64) backprop.Schedule {
	return backprop.Schedule{Epochs: j.size(epochs, 1), Tests: 1, AllCases: true}
}

func studyInterference(j job) float64 {
	lists := pairedLists()
	first := backprop.Train(lists.AB, backprop.Config{Hidden: 50, Rule: backprop.CrossEntropy, Eta: 0.2, Epochs: j.size(100, 1), Tests: 1, AllCases: true, Seed: j.seed})
	first.Net().Train(lists.Both, j.allCases(100))
	return first.Net().Train(lists.AC, j.allCases(50)).On(lists.AB).TestError()
}

func studySemantics(j job) float64 {
	net := backprop.New(j.seed)
	item, relation := net.AddLayer("item", 8), net.AddLayer("relation", 4)
	representation, hidden := net.AddLayer("representation", 8), net.AddLayer("hidden", 15)
	net.Connect(representation, item)
	net.Connect(hidden, representation)
	net.Connect(hidden, relation)
	net.Connect(net.AddLayer("answer", 36), hidden)
	return net.Train(livingThings(), j.allCases(2500)).TrainingError()
}

// elman trains a simple recurrent net whose starting weights reach so far from the input, and elsewhere.
func (j job) elman(task dataset.Task, units, hiddens int, fromInput, elsewhere, eta, epochs float64) float64 {
	net := backprop.New(j.seed)
	net.Eta = eta
	input, hidden := net.AddLayer("input", units), net.AddLayer("hidden", hiddens)
	net.Connect(hidden, input).StartWithin(fromInput)
	net.Connect(hidden, net.AddContext("context", hidden)).StartWithin(elsewhere)
	net.Connect(net.AddLayer("output", units), hidden).StartWithin(elsewhere)
	return net.Train(task, j.allCases(epochs)).TrainingError()
}

func studyXOR(j job) float64     { return j.elman(xorStream(), 1, 8, 0.5, 0.5, 0.5, 50) }
func studyLetters(j job) float64 { return j.elman(letterStream(), 6, 20, 0.5, 0.5, 0.2, 40) }
func studyWords(j job) float64   { return j.elman(wordStream(), 29, 50, 0.1, 1, 0.1, 5) }
