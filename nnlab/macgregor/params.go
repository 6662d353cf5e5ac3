package macgregor

// NeuronParams are the parameters that the neurons of a layer share.
type NeuronParams struct {
	Threshold  float64 `default:"1" min:"0.01" max:"7" meaning:"θ: the potential at which a neuron fires; 1 is −60 mV"`
	Leak       float64 `default:"0.14285714285714285" min:"0" max:"10" meaning:"δ: how fast the potential returns to rest, per ms"`
	Adaptation float64 `default:"0.35" min:"0" max:"10" meaning:"b: how much potassium conductance a spike adds"`
	Recovery   float64 `default:"0.07692307692307693" min:"0" max:"1" meaning:"τ: the share of the potassium conductance that goes each ms"`
	Euler      bool    `default:"false" meaning:"take plain forward-Euler steps, which strong input makes unstable; only for comparison"`
}

// TractParams are the parameters of a tract.
type TractParams struct {
	AMPA        float64 `default:"1" min:"0" max:"1000" meaning:"the gain of fast excitation"`
	NMDA        float64 `default:"0" min:"0" max:"1000" meaning:"the gain of slow excitation"`
	GABAa       float64 `default:"0" min:"0" max:"1000" meaning:"the gain of fast inhibition"`
	GABAb       float64 `default:"0" min:"0" max:"1000" meaning:"the gain of slow inhibition"`
	LTP         float64 `default:"0" min:"0" max:"1" meaning:"μ⁺: how much a weight grows when the receiver fires after the sender"`
	HeteroLTD   float64 `default:"0" min:"0" max:"1" meaning:"μ het: how much every weight onto a receiver shrinks when it fires"`
	HomoLTD     float64 `default:"0" min:"0" max:"1" meaning:"μ hom: how much a weight shrinks when the sender fires and the receiver does not"`
	MaxWeight   float64 `default:"1" min:"0" max:"1000" meaning:"the largest weight that learning can leave"`
	Normalizing bool    `default:"false" meaning:"keep the sum of the weights onto each receiver constant"`
}

func (p *TractParams) gains() [receptors]*float64 {
	return [...]*float64{AMPA: &p.AMPA, NMDA: &p.NMDA, GABAa: &p.GABAa, GABAb: &p.GABAb}
}

// Millivolts converts a membrane potential: rest is −75 mV and the threshold −60 mV.
func Millivolts(potential float64) float64 { return -75 + 15*potential }

// The limits of a net.
const (
	MaxNeurons     = 1 << 20    // in one layer
	MaxConnections = 20_000_000 // in all tracts together
	MaxStrength    = 1000       // of a weight or an external input
)
