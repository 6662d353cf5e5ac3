package vec

// Dot returns Σ x[i]·y[i].
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	if vectored(len(x)) {
		return dot(x, y)
	}
	var a, b, c, d float64
	i := 0
	for ; i < len(x)-3; i += 4 {
		a += x[i] * y[i]
		b += x[i+1] * y[i+1]
		c += x[i+2] * y[i+2]
		d += x[i+3] * y[i+3]
	}
	for ; i < len(x); i++ {
		a += x[i] * y[i]
	}
	return (a + b) + (c + d)
}

// AddColumns does x[i] += Σ matrix[i][j]·y[j], for a flat matrix with rows as long as y.
func AddColumns(x, y, matrix []float64) {
	if len(y) == 1 {
		AddScaled(x, y[0], matrix)
		return
	}
	addColumnsOf(x, y, matrix, len(y))
}

func addColumnsOf(x, y, matrix []float64, stride int) {
	if vectored(len(y)) {
		addColumns(x, y, matrix[:len(x)*stride], stride)
		return
	}
	for i := range x {
		x[i] += Dot(y, matrix[i*stride:])
	}
}

// SetOuter does matrix[i][j] = x[i]·y[j], for a flat matrix with rows as long as y.
func SetOuter(matrix, x, y []float64) {
	if len(y) == 1 {
		SetScaled(matrix[:len(x)], y[0], x)
		return
	}
	if vectored(len(x) * len(y)) {
		setOuter(matrix[:len(x)*len(y)], x, y)
		return
	}
	for i, v := range x {
		SetScaled(matrix[i*len(y):][:len(y)], v, y)
	}
}
