package vec

// A matrix here is a flat slice with a row for each number of x and a column
// for each number of y. A matrix of one column is handled as a single row,
// which lies the same in memory and gives a long loop in place of many short ones.

// Dot returns Σ x[i]·y[i].
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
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

// AddScaled does y[i] += scale·x[i].
func AddScaled(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	for i := range y {
		y[i] += scale * x[i]
	}
}

// Scale does x[i] *= scale.
func Scale(x []float64, scale float64) {
	for i := range x {
		x[i] *= scale
	}
}

// AddRows does y[j] += Σ x[i]·matrix[i][j].
func AddRows(y, x, matrix []float64) {
	if len(y) == 1 {
		y[0] += Dot(x, matrix)
		return
	}
	for i, scale := range x {
		if scale != 0 {
			AddScaled(y, scale, matrix[i*len(y):])
		}
	}
}

// AddColumns does x[i] += Σ matrix[i][j]·y[j].
func AddColumns(x, y, matrix []float64) {
	if len(y) == 1 {
		AddScaled(x, y[0], matrix)
		return
	}
	for i := range x {
		x[i] += Dot(y, matrix[i*len(y):])
	}
}

// AddOuter does matrix[i][j] += scale·x[i]·y[j].
func AddOuter(matrix []float64, scale float64, x, y []float64) {
	if len(y) == 1 {
		AddScaled(matrix, scale*y[0], x)
		return
	}
	for i, factor := range x {
		if factor != 0 {
			AddScaled(matrix[i*len(y):][:len(y)], scale*factor, y)
		}
	}
}
