package macgregor

import "github.com/nnlab-go/course/nnlab/internal/vec"

// Each kind of channel pulls the potential towards its own reversal potential.
const (
	excitatoryReversal = 7
	inhibitoryReversal = -1
	potassiumReversal  = -1
)

// slope is the membrane equation: dE/dt at a potential e, for a leak δ and the
// conductances of excitation, inhibition and potassium.
func slope(e, leak, gEx, gI, gK float64) float64 {
	return leak*(0-e) + gEx*(excitatoryReversal-e) + gI*(inhibitoryReversal-e) + gK*(potassiumReversal-e)
}

// charge follows that equation for 1 ms, from rest after a spike. The slope dies away as E
// nears the level where the pulls cancel, at a rate G = δ + g_ex + g_i + g_k. So E moves
// by exactly slope·(1 − e^−G)/G.
func (l *Layer) charge() {
	e, leak := l.membrane, l.Params.Leak
	gEx, gI, gK := l.excitation[:len(e)], l.inhibition[:len(e)], l.potassium[:len(e)]
	minusG, share := l.exponents[:len(e)], l.shares[:len(e)]
	for _, i := range l.spikes {
		e[i] = 0
	}
	for i := range e {
		minusG[i] = -leak - gEx[i] - gI[i] - gK[i]
	}
	vec.Exprel(share, minusG) // (1 − e^−G)/G
	for i := range e {
		e[i] += slope(e[i], leak, gEx[i], gI[i], gK[i]) * share[i]
	}
}

// eulerStep keeps the slope as it is for the whole ms, with −E as the reset after a spike.
func (l *Layer) eulerStep() {
	for i, e := range l.membrane {
		l.membrane[i] += slope(e, l.Params.Leak, l.excitation[i], l.inhibition[i], l.potassium[i])
		if l.fires[i] {
			l.membrane[i] -= e
		}
	}
}

// adapt is how a neuron tires: dg_k/dt = b·S − τ·g_k. Each spike opens potassium
// channels, which close slowly.
func (l *Layer) adapt() {
	vec.Scale(l.potassium, 1-l.Params.Recovery)
	for _, i := range l.spikes {
		l.potassium[i] += l.Params.Adaptation
	}
}

// conduct is the synapse: g(s) = w·N·(e^(−s/τ₂) − e^(−s/τ₁)), at s ms after a spike arrives.
// Each ms both terms decay, and both gain w·N for the weights w of the spikes that arrive.
// Their difference is added to the receivers' conductances g.
func (c channel) conduct(g []float64, k *kinetics, gain float64, arriving []float64) {
	vec.ScaleAndAdd(c.Decaying, k.keepDecay, gain*k.scale, arriving)
	vec.ScaleAndAdd(c.Rising, k.keepRise, gain*k.scale, arriving)
	vec.AddDifference(g, c.Decaying, c.Rising)
}

// learned is the learning rule: Δw_ij = S_i·(μ⁺·c_j − μ_het) − μ_hom·(1 − S_i)·S_j. Recent is c_j,
// the sender's NMDA conductance, which is high for some tens of ms after it has fired.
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
				weights[k] = min(w, ceiling)
				over = over || w > ceiling
			}
		}
		if !over {
			return true
		}
	}
}
