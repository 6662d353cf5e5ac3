package macgregor

import "github.com/nnlab-go/course/nnlab/internal/vec"

// Each kind of channel pulls the potential towards its own reversal potential.
const (
	excitatoryReversal = 7
	inhibitoryReversal = -1
	potassiumReversal  = -1
)

// conduct is the synapse. A spike that arrives raises two terms by the same amount.
// They decay at different speeds, and their difference is a receptor's conductance.
// The last receptors to see the spikes use them up.
func (c *conductance) conduct(channels []vec.DualDecay, arriving []float64, last bool) {
	vec.SumDualDecays(c.sum, c.now(), channels, arriving, last)
	c.summed = true
}

// adapt is how a neuron tires: each spike opens potassium channels, which close slowly.
func (l *Layer) adapt() {
	vec.Scale(l.potassium, 1-l.Params.Recovery)
	for _, i := range l.spikes {
		l.potassium[i] += l.Params.Adaptation
	}
}

// charge is the membrane. It starts from rest after a spike, and then follows
// dE/dt = −leak·E + Σ conductance·(reversal potential − E).
func (l *Layer) charge() {
	for _, i := range l.spikes {
		l.membrane[i] = 0
	}
	vec.Relax(l.membrane, l.Params.Leak,
		l.potassium, potassiumReversal, l.excitation.now(), excitatoryReversal, l.inhibition.now(), inhibitoryReversal)
}

// eulerStep is the same equation taken literally, with −E as the reset after a spike.
func (l *Layer) eulerStep() {
	excitation, inhibition := l.excitation.now(), l.inhibition.now()
	for i, e := range l.membrane {
		l.membrane[i] += -l.Params.Leak*e +
			l.potassium[i]*(potassiumReversal-e) + excitation[i]*(excitatoryReversal-e) + inhibition[i]*(inhibitoryReversal-e)
		if l.fires[i] {
			l.membrane[i] -= e
		}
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
