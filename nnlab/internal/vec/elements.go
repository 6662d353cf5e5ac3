package vec

import "math"

// AddScaled does y[i] += scale·x[i].
func AddScaled(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	if vectored(len(y)) {
		addScaled(y, scale, x)
		return
	}
	i := 0
	for ; i < len(y)-3; i += 4 {
		y[i] += scale * x[i]
		y[i+1] += scale * x[i+1]
		y[i+2] += scale * x[i+2]
		y[i+3] += scale * x[i+3]
	}
	for ; i < len(y); i++ {
		y[i] += scale * x[i]
	}
}

// AddScaledDifference does z[i] += scale[i]·(x − y[i]). Z may be y.
func AddScaledDifference(z, scale []float64, x float64, y []float64) {
	scale, y = scale[:len(z)], y[:len(z)]
	if vectored(len(z)) {
		addScaledDifference(z, scale, x, y)
		return
	}
	i := 0
	for ; i < len(z)-3; i += 4 {
		z[i] += scale[i] * (x - y[i])
		z[i+1] += scale[i+1] * (x - y[i+1])
		z[i+2] += scale[i+2] * (x - y[i+2])
		z[i+3] += scale[i+3] * (x - y[i+3])
	}
	for ; i < len(z); i++ {
		z[i] += scale[i] * (x - y[i])
	}
}

// SetScaled does y[i] = scale·x[i].
func SetScaled(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	if vectored(len(y)) {
		setScaled(y, scale, x)
		return
	}
	i := 0
	for ; i < len(y)-3; i += 4 {
		y[i] = scale * x[i]
		y[i+1] = scale * x[i+1]
		y[i+2] = scale * x[i+2]
		y[i+3] = scale * x[i+3]
	}
	for ; i < len(y); i++ {
		y[i] = scale * x[i]
	}
}

// Scale does x[i] *= scale.
func Scale(x []float64, scale float64) { SetScaled(x, scale, x) }

// ScaleAndAdd does y[i] = a·y[i] + b·x[i].
func ScaleAndAdd(y []float64, a, b float64, x []float64) {
	x = x[:len(y)]
	if vectored(len(y)) {
		scaleAndAdd(y, a, b, x)
		return
	}
	i := 0
	for ; i < len(y)-3; i += 4 {
		y[i] = a*y[i] + b*x[i]
		y[i+1] = a*y[i+1] + b*x[i+1]
		y[i+2] = a*y[i+2] + b*x[i+2]
		y[i+3] = a*y[i+3] + b*x[i+3]
	}
	for ; i < len(y); i++ {
		y[i] = a*y[i] + b*x[i]
	}
}

// AddDifference does z[i] += x[i] − y[i].
func AddDifference(z, x, y []float64) {
	x, y = x[:len(z)], y[:len(z)]
	if vectored(len(z)) {
		addDifference(z, x, y)
		return
	}
	i := 0
	for ; i < len(z)-3; i += 4 {
		z[i] += x[i] - y[i]
		z[i+1] += x[i+1] - y[i+1]
		z[i+2] += x[i+2] - y[i+2]
		z[i+3] += x[i+3] - y[i+3]
	}
	for ; i < len(z); i++ {
		z[i] += x[i] - y[i]
	}
}

// NonZeroSpan returns the whole cache lines, from first up to last, outside which x is 0.
func NonZeroSpan(x []float64) (first, last int) {
	last = len(x)
	for last > 0 && x[last-1] == 0 {
		last--
	}
	for first < last && x[first] == 0 {
		first++
	}
	return first / line * line, min((last+line-1)/line*line, len(x))
}

// Power returns xⁿ for an n of at least 0, as math.Pow does in several times as long.
func Power(x float64, n int) float64 {
	power := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			power *= x
		}
		x *= x
	}
	return power
}

// Flush sets numbers that are smaller in size than level to 0.
func Flush(x []float64, level float64) {
	for i, v := range x {
		if math.Abs(v) < level {
			x[i] = 0
		}
	}
}
