package vec

import "math"

// Exprel does y[i] = (e^x[i] − 1)/x[i], which is 1 at 0. Y must not be x.
func Exprel(y, x []float64) {
	x = x[:len(y)]
	near := exprelPlain
	if vectored(len(y)) {
		near = exprel
	}
	if near(y, x) == 0 {
		return
	}
	for i, v := range x {
		if math.Abs(v) >= 1 {
			y[i] = (math.Exp(v) - 1) / v
		}
	}
}

// exprelPlain is right to the last digits between −1 and 1, and returns 0 if all of x lies
// there. It uses the (7, 7) Padé approximant, e^x = (even + x·odd)/(even − x·odd).
func exprelPlain(y, x []float64) (far int) {
	y = y[:len(x)]
	for i, v := range x {
		square := v * v
		even := 1 + square*(3.0/26+square*(5.0/3432+square*(1.0/308880)))
		odd := 0.5 + square*(5.0/312+square*(1.0/11440+square*(1.0/17297280)))
		y[i] = (odd + odd) / (even - v*odd)
		if square >= 1 {
			far = 1
		}
	}
	return far
}
