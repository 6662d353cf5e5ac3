package workspace

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Unit is what an activation rule knows of one node.
type Unit struct {
	Input      float64 // Σ weight × sender's activation, over all tracts to its layer
	Rival      float64 // the highest Input among the other nodes of its layer; −∞ if there are none
	Activation float64 // its own, before this step
	Chance     float64 // a new random number from 0 to 1, drawn from the workspace's seed
}

// Connection is what a learning rule knows of one weight.
type Connection struct {
	Weight           float64
	Sender, Receiver float64 // their activations
	AllSenders       float64 // the sum of the activations in the sending layer
	Target           float64 // of the receiver
	Eta              float64 // the workspace's learning rate
}

type rules struct {
	activate func(Unit) float64
	learn    func(Connection) float64
}

var defined sync.Map // rules by their name

// Define gives a name to two rules, for [NewOwn]. The first returns a node's next activation,
// and the second how much a weight changes. Write it above %% as
//
//	var _ = workspace.Define("mine", myActivation, myLearning)
//
// Then every later cell knows the rules, and a workspace that was kept or saved finds them again.
func Define(name string, activation func(Unit) float64, learning func(Connection) float64) bool {
	if activation == nil || learning == nil {
		mistake.Panicf("the rules %q need two functions: one for a node's activation, and one for the change of a weight", name)
	}
	defined.Store(name, rules{activation, learning})
	return true
}

func rulesCalled(name string) rules {
	found, ok := defined.Load(name)
	if !ok {
		mistake.Panicf("there are no rules called %q: run a cell that has, above its %%%%, the line var _ = workspace.Define(%q, …)", name, name)
	}
	return found.(rules)
}

// sent is a layer's activations, with 0 for deactivated nodes.
func (o *Own) sent(layer int) []float64 {
	sent := slices.Clone(o.nodes[layer].activations)
	for i, flags := range o.layers[layer].Flags {
		if !flags.Live() {
			sent[i] = 0
		}
	}
	return sent
}

func (o *Own) act(steps int) {
	activate := rulesCalled(o.rules).activate
	for range steps {
		for layer := range o.layers {
			if slices.ContainsFunc(o.tracts, func(t tractRecord) bool { return t.To == layer }) {
				o.update(layer, activate)
			}
		}
	}
}

func (o *Own) update(layer int, activate func(Unit) float64) {
	activations, flags := o.nodes[layer].activations, o.layers[layer].Flags
	inputs := make([]float64, len(activations))
	for t, tract := range o.tracts {
		if tract.To == layer {
			sent := o.sent(tract.From)
			floats.Add(inputs, lists.Map(o.weights[t], func(row []float64) float64 { return floats.Dot(row, sent) }))
		}
	}
	highest, second := math.Inf(-1), math.Inf(-1)
	for i, input := range inputs {
		if flags[i].Live() {
			highest, second = max(highest, input), max(second, min(highest, input))
		}
	}
	for i, input := range inputs {
		if !flags[i].Free() {
			continue
		}
		u := Unit{Input: input, Rival: highest, Activation: activations[i], Chance: o.stream.Float64()}
		if input == highest {
			u.Rival = second
		}
		next := activate(u)
		if !isOrdinary(next) {
			mistake.Panicf("your activation rule gave %v for %+v: does it divide by 0, or let activations grow without bound?", next, u)
		}
		activations[i] = next
	}
}

// learn leaves alone the weights of deactivated nodes, and that of a node onto itself.
func (o *Own) learn() {
	change := rulesCalled(o.rules).learn
	for t, tract := range o.tracts {
		to, sent := o.nodes[tract.To], o.sent(tract.From)
		c := Connection{AllSenders: floats.Sum(sent), Eta: o.Params.Eta}
		for i, row := range o.weights[t] {
			for j := range row {
				if !o.layers[tract.To].Flags[i].Live() || !o.layers[tract.From].Flags[j].Live() || tract.To == tract.From && i == j {
					continue
				}
				c.Weight, c.Sender, c.Receiver, c.Target = row[j], sent[j], to.activations[i], to.targets[i]
				next := row[j] + change(c)
				if !isOrdinary(next) {
					mistake.Panicf("your learning rule made a weight %v for %+v: does it divide by 0, or let weights grow without bound?", next, c)
				}
				row[j] = next
			}
		}
	}
}

func isOrdinary(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
