package dataset

import (
	"math"
	"slices"
)

// Scale says what a net gets for each of some variables: (value − offset)/factor.
type Scale struct {
	Factors []float64
	Offsets []float64
}

// Equal reports whether two scales are the same.
func (s Scale) Equal(other Scale) bool {
	return slices.Equal(s.Factors, other.Factors) && slices.Equal(s.Offsets, other.Offsets)
}

// Apply scales values that lie case after case.
func (s Scale) Apply(values []float64) []float64 {
	scaled := make([]float64, len(values))
	for i, value := range values {
		j := i % len(s.Factors)
		scaled[i] = (value - s.Offsets[j]) / s.Factors[j]
	}
	return scaled
}

// Undo is the inverse of [Scale.Apply].
func (s Scale) Undo(scaled []float64) []float64 {
	values := make([]float64, len(scaled))
	for i, value := range scaled {
		j := i % len(s.Factors)
		values[i] = value*s.Factors[j] + s.Offsets[j]
	}
	return values
}

// Variables is the inputs, or the outputs, of all cases.
type Variables struct {
	Names  []string
	Values []float64 // in original units, case after case
	Scale
}

// Len is the number of variables.
func (v Variables) Len() int { return len(v.Names) }

// Case returns the values of case i in original units, without a copy.
func (v Variables) Case(i int) []float64 { return v.Values[i*v.Len():][:v.Len():v.Len()] }

// Scaled returns Values as a net gets them.
func (v Variables) Scaled() []float64 { return v.Apply(v.Values) }

// extremes returns the lowest and the highest value of each variable.
func (v Variables) extremes() (lows, highs []float64) {
	lows, highs = slices.Repeat([]float64{math.Inf(1)}, v.Len()), slices.Repeat([]float64{math.Inf(-1)}, v.Len())
	for first := 0; first < len(v.Values); first += v.Len() {
		for j, value := range v.Values[first:][:v.Len()] {
			if value < lows[j] {
				lows[j] = value
			}
			if value > highs[j] {
				highs[j] = value
			}
		}
	}
	return lows, highs
}

// noScale leaves values as they are.
func noScale(variables int) Scale {
	return Scale{Factors: slices.Repeat([]float64{1}, variables), Offsets: make([]float64, variables)}
}

// largestMagnitude is the syllabus's scale. It leaves a variable that is always 0 alone.
func (v Variables) largestMagnitude() Scale {
	s := noScale(v.Len())
	lows, highs := v.extremes()
	for j := range v.Len() {
		if low, high := lows[j], highs[j]; low != 0 || high != 0 {
			s.Factors[j] = max(-low, high)
		}
	}
	return s
}

// Lifted returns the cases for output units that cannot go below 0: an output with
// negative values is scaled from its lowest value up. Unscaled cases stay as they are.
func (c Cases) Lifted() Cases {
	if c.Unscaled {
		return c
	}
	s := c.Outputs.largestMagnitude()
	lows, highs := c.Outputs.extremes()
	for j, low := range lows {
		if low < 0 {
			s.Offsets[j], s.Factors[j] = low, max(highs[j], 0)-low
		}
	}
	c.Outputs.Scale = s
	return c
}
