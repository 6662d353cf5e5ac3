package macgregor

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Receptor is a kind of synapse. A spike opens it, and it closes again in its own time.
type Receptor int

// The receptors. The first two excite, and the others inhibit.
const (
	AMPA Receptor = iota
	NMDA
	GABAa
	GABAb
	receptors = iota
)

// kinetics is the time course of a receptor: scale·(e^(−t/decay) − e^(−t/rise)).
type kinetics struct {
	name                string
	rise, decay         float64 // ms
	keepRise, keepDecay float64 // what is left of each term after 1 ms
	peak, scale         float64 // the time of the peak, and N, which makes its height 1
}

var kineticsOf = [receptors]kinetics{
	AMPA:  newKinetics("AMPA", 3, 9),
	NMDA:  newKinetics("NMDA", 20, 50),
	GABAa: newKinetics("GABA-a", 2, 6),
	GABAb: newKinetics("GABA-b", 360, 2240),
}

func newKinetics(name string, rise, decay float64) kinetics {
	peak := rise * decay * math.Log(decay/rise) / (decay - rise)
	return kinetics{name, rise, decay, math.Exp(-1 / rise), math.Exp(-1 / decay), peak, 1 / (math.Exp(-peak/decay) - math.Exp(-peak/rise))}
}

func (r Receptor) kinetics() *kinetics {
	mistake.UnlessIndex("receptor", int(r), receptors)
	return &kineticsOf[r]
}

func (r Receptor) String() string { return r.kinetics().name }

// Peak is how many ms after a spike's arrival the receptor is furthest open.
func (r Receptor) Peak() float64 { return r.kinetics().peak }

// Area is the sum over time of the conductance that one spike gives through a weight of 1.
func (r Receptor) Area() float64 {
	k := r.kinetics()
	return k.scale * (k.decay - k.rise)
}

// A senderTrace is the NMDA conductance that a neuron's spikes would give through
// a weight of 1. It is only brought up to date when the neuron fires.
type senderTrace struct {
	Decaying float64 `json:"Decaying"`
	Rising   float64 `json:"Rising"`
	Time     int     `json:"Time"`
}

func (s senderTrace) at(time int) senderTrace {
	if s.Decaying == 0 {
		return senderTrace{Time: time}
	}
	passed, table := time-s.Time, &nmdaTable
	if uint(passed) < uint(len(table)) {
		return senderTrace{s.Decaying * table[passed].Decaying, s.Rising * table[passed].Rising, time}
	}
	left := nmdaAfter(passed)
	return senderTrace{s.Decaying * left.Decaying, s.Rising * left.Rising, time}
}

// nmdaAfter is what is left of one spike after some ms.
func nmdaAfter(ms int) senderTrace {
	k := &kineticsOf[NMDA]
	return senderTrace{math.Exp(-float64(ms) / k.decay), math.Exp(-float64(ms) / k.rise), ms}
}

// nmdaTable holds that for the usual times between spikes.
var nmdaTable = [512]senderTrace(lists.Make(512, nmdaAfter))

func (s *senderTrace) addSpike(time int) {
	*s = s.at(time)
	s.Decaying++
	s.Rising++
}

func (s senderTrace) conductance(time int) float64 {
	now := s.at(time)
	return kineticsOf[NMDA].scale * (now.Decaying - now.Rising)
}
