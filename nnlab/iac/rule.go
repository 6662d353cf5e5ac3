package iac

import "github.com/nnlab-go/course/nnlab/internal/vec"

// strength is what a weight counts for: α·w if it excites, and γ·w if it inhibits.
func (p *Params) strength(w float64) float64 {
	if w > 0 {
		return p.Excitation * w
	}
	return p.Inhibition * w
}

// cycle finds all next activations from the present ones. Only a unit above 0 sends:
//
//	u_i = outside_i + Σ_j strength_ij·max(a_j, 0)
func (p *Params) cycle(next, a, outside []float64, strengths *vec.Matrix) {
	u := next
	copy(u, outside)
	for j := range a {
		if a[j] > 0 {
			vec.AddScaled(u, a[j], strengths.Column(j))
		}
	}
	for i := range a {
		next[i] = p.NextActivation(a[i], u[i])
	}
}

// NextActivation is the rule of every unit. Its net input u drives it towards Max
// or towards Min, less so the nearer it is, and decay pulls it back to Rest.
func (p *Params) NextActivation(a, u float64) float64 {
	room := a - p.Min
	if u > 0 {
		room = p.Max - a
	}
	a += u*room - p.Decay*(a-p.Rest)
	if a < p.Min { // quicker than min and max, which mind NaN
		return p.Min
	} else if a > p.Max {
		return p.Max
	}
	return a
}
