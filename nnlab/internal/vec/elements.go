package vec

// AddScaled does y[i] += scale·x[i].
func AddScaled(y []float64, scale float64, x []float64) { sumScaled(y, y, scale, x) }

// sumScaled does z[i] = y[i] + scale·x[i].
func sumScaled(z, y []float64, scale float64, x []float64) {
	x, y = x[:len(z)], y[:len(z)]
	if vectored(len(z)) {
		addScaled(z, y, scale, x)
		return
	}
	i := 0
	for ; i < len(z)-3; i += 4 {
		z[i] = y[i] + scale*x[i]
		z[i+1] = y[i+1] + scale*x[i+1]
		z[i+2] = y[i+2] + scale*x[i+2]
		z[i+3] = y[i+3] + scale*x[i+3]
	}
	for ; i < len(z); i++ {
		z[i] = y[i] + scale*x[i]
	}
}

// SetScaled does y[i] = scale·x[i].
func SetScaled(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	if vectored(len(y)) {
		setScaled(y, scale, x)
		return
	}
	for i, v := range x {
		y[i] = scale * v
	}
}

// Scale does x[i] *= scale.
func Scale(x []float64, scale float64) { SetScaled(x, scale, x) }

// Subtract does z[i] = x[i] − y[i].
func Subtract(z, x, y []float64) {
	x, y = x[:len(z)], y[:len(z)]
	if vectored(len(z)) {
		subtract(z, x, y)
		return
	}
	for i := range z {
		z[i] = x[i] - y[i]
	}
}

// Mix does sum[i] = base + a·x[i] + b·y[i] + c·z[i].
func Mix(sum []float64, base, a float64, x []float64, b float64, y []float64, c float64, z []float64) {
	x, y, z = x[:len(sum)], y[:len(sum)], z[:len(sum)]
	if vectored(len(sum)) {
		mix(sum, base, a, x, b, y, c, z)
		return
	}
	for i := range sum {
		sum[i] = base + a*x[i] + b*y[i] + c*z[i]
	}
}
