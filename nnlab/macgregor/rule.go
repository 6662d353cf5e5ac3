package macgregor

import "github.com/nnlab-go/course/nnlab/internal/vec"

// Each kind of channel pulls the potential towards its own reversal potential.
const (
	excitatoryReversal = 7
	inhibitoryReversal = -1
	potassiumReversal  = -1
)

// conduct is the synapse. A spike that arrives raises two terms by the same amount.
// They decay at different speeds, and their difference is the conductance.
func (c *channel) conduct(conductance, arriving []float64, k *kinetics, gain float64) {
	vec.AddDualDecay(conductance, c.Decaying, c.Rising, arriving, k.keepDecay, k.keepRise, gain*k.scale)
}

// adapt is how a neuron tires: each spike opens potassium channels, which close slowly.
func (l *Layer) adapt() {
	vec.Scale(l.potassium, 1-l.Params.Recovery)
	for _, i := range l.spikes {
		l.potassium[i] += l.Params.Adaptation
	}
}

// charge is the membrane: dE/dt = drive − total·E, from rest after a spike. Total
// is the sum of the conductances, and drive weighs each by its reversal potential.
func (l *Layer) charge() {
	vec.Mix(l.total, l.Params.Leak, 1, l.potassium, 1, l.excitation, 1, l.inhibition)
	vec.Mix(l.drive, 0, potassiumReversal, l.potassium, excitatoryReversal, l.excitation, inhibitoryReversal, l.inhibition)
	if l.Params.Euler {
		l.eulerStep()
		return
	}
	for _, i := range l.spikes {
		l.membrane[i] = 0
	}
	vec.Relax(l.membrane, l.drive, l.total)
}

// eulerStep is the same equation taken literally, with −E as the reset after a spike.
func (l *Layer) eulerStep() {
	for _, i := range l.spikes {
		l.total[i]++
	}
	for i, e := range l.membrane {
		l.membrane[i] = e + l.drive[i] - l.total[i]*e
	}
}

// learned is the learning rule. Recent is the sender's NMDA conductance, which is
// high for some tens of ms after it has fired.
func (p *TractParams) learned(weight float64, receiverFires, senderFires bool, recent float64) float64 {
	switch {
	case receiverFires:
		weight += p.LTP*recent - p.HeteroLTD
	case senderFires:
		weight -= p.HomoLTD
	}
	return min(max(weight, 0), p.MaxWeight)
}

// normalize scales weights until they have a sum, holding at the ceiling any that
// would pass it. It reports false if that cannot be done.
func normalize(weights []float64, sum, ceiling float64) bool {
	for pinning := false; ; pinning = true {
		free, room := 0.0, sum
		for _, w := range weights {
			if pinning && w == ceiling {
				room -= w
			} else {
				free += w
			}
		}
		if free == 0 {
			return false
		}
		over := false
		for k, w := range weights {
			if !pinning || w != ceiling {
				w = w / free * max(room, 0)
				weights[k], over = min(w, ceiling), over || w > ceiling
			}
		}
		if !over {
			return true
		}
	}
}
