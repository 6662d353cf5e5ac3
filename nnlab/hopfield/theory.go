package hopfield

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// These results hold for Hebb's rule and random patterns in a very large net.
// The load is the number of patterns divided by the number of units.

// ErrorChance is the chance that one unit of a stored pattern is unstable.
func ErrorChance(load float64) float64 {
	mistake.UnlessAtLeast("the load", load, 0)
	return math.Erfc(1/math.Sqrt(2*load)) / 2
}

// OverlapAtLoad is the overlap with a stored pattern after the net has settled
// from it. It drops to 0 past [CriticalLoad].
func OverlapAtLoad(load float64) float64 {
	mistake.UnlessAtLeast("the load", load, 0)
	edge := criticalSignal()
	if load > loadAt(edge) {
		return 0
	}
	return math.Erf(crossing(edge, 10, func(y float64) bool { return loadAt(y) < load }))
}

// CriticalLoad is the highest load at which patterns are still retrieved: about 0.138.
func CriticalLoad() float64 { return loadAt(criticalSignal()) }

// loadAt is the load at which the retrieved state has overlap erf(y).
func loadAt(y float64) float64 {
	root := math.Erf(y)/y - 2/math.SqrtPi*math.Exp(-y*y)
	return root * root / 2
}

func criticalSignal() float64 {
	return crossing(1, 2, func(y float64) bool { return loadAt(y+1e-6) < loadAt(y-1e-6) })
}

// OverlapAtTemperature is the overlap that a net with few patterns keeps with
// one of them. It solves m = tanh(m/T), and is 0 from a temperature of 1.
func OverlapAtTemperature(t float64) float64 {
	mistake.UnlessAtLeast("the temperature", t, 0)
	if t >= 1 {
		return 0
	}
	return crossing(0, 1, func(m float64) bool { return math.Tanh(m/t) < m })
}

// MixtureTemperature is the temperature above which a mixture of three patterns
// falls apart: about 0.46.
func MixtureTemperature() float64 {
	return crossing(0.1, 0.9, func(t float64) bool {
		m := crossing(0, 1, func(m float64) bool { return (math.Tanh(3*m/t)+math.Tanh(m/t))/4 < m })
		return 1-math.Pow(math.Tanh(m/t), 2) > t
	})
}

// crossing finds by bisection where past turns from false to true.
func crossing(low, high float64, past func(float64) bool) float64 {
	for range 60 {
		if middle := (low + high) / 2; past(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
