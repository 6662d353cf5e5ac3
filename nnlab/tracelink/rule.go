package tracelink

import (
	"math"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A product that is added to something is wrapped in float64(…), which rounds it. Arm
// processors would skip that rounding, and here the last digit can change what is drawn.

// transmit adds this tract's share of u_i = Σ w_ij a_j to each receiver's input. An
// activation is 1 or 0, so that is the sum of the weights from the active senders.
func (t *Tract) transmit() {
	if t.to.free == 0 {
		return
	}
	input := t.to.input
	for _, j := range t.from.active {
		weights := t.row(int(j))[:len(input)]
		for _, i := range t.reached[j] {
			input[i] += weights[i]
		}
	}
}

// inhibition is what a layer takes away from the input of each of its units.
type inhibition struct {
	Activity float64 `json:"Activity"` // A: a running mean of the number of active units
	Fast     float64 `json:"Fast"`     // T: the inhibition for each active unit
	Slow     float64 `json:"Slow"`     // τ: the part that follows T·A slowly
}

func startingInhibition(wanted int) inhibition {
	return inhibition{Activity: float64(wanted), Fast: 0.2}
}

// level is I = T·A + τ.
func (h inhibition) level() float64 { return float64(h.Fast*h.Activity) + h.Slow }

// chanceToFire is the update rule, for a unit with z = (u_i − I) / temperature.
func chanceToFire(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

var firingChance = sync.OnceValue(func() *vec.Chance { return vec.NewChance(chanceToFire) })

// fire adds each unit to firing with that chance. Each input u_i turns into its z.
func (h inhibition) fire(firing []int32, input []float64, temperature float64, s *random.Stream) []int32 {
	level, perTemperature := h.level(), 1/temperature
	for i, u := range input {
		input[i] = (u - level) * perTemperature
	}
	return firingChance().AppendDrawn(firing, input, s)
}

// steer raises the inhibition when too many units are active, and lowers it when too few are.
func (h *inhibition) steer(active, wanted int) {
	h.Activity = (h.Activity + float64(active)) / 2
	excess, step := h.Activity-float64(wanted), 0.01
	if math.Abs(excess) <= 0.2*float64(wanted) {
		step /= 3
	}
	if excess != 0 {
		h.Fast = max(0, h.Fast+math.Copysign(step, excess))
	}
	h.Slow = float64(0.999*h.Slow) + float64(0.001*h.Fast*h.Activity)
}

// learned is the learning rule, for a weight onto an active unit. Δw is +μ if the
// sender is active too, and otherwise −0.75 μ, where μ is the rate and 0.75 is Unlearning.
// A silent unit does not learn.
func (p *TractParams) learned(weight, rate float64, senderOn bool) float64 {
	if senderOn {
		return min(weight+rate, 1)
	}
	return max(weight-float64(rate*p.Unlearning), 0)
}
