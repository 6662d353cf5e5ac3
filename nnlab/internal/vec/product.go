package vec

// A matrix here is a flat slice with a row for each number of x and a column
// for each number of y. A matrix of one column is handled as a single row,
// which lies the same in memory and gives a long loop in place of many short ones.

// In plain Go a matrix of this many columns goes row by row, so that rows times 0 are skipped.
// A narrower one goes eight columns at a time, which stay in registers.
const wide = 32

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

// AddRows does y[j] = start[j] + Σ x[i]·matrix[i][j]. Start may be y.
func AddRows(y, start, x, matrix []float64) {
	width, at := len(y), 0
	if width == 1 {
		y[0] = start[0] + Dot(x, matrix)
		return
	}
	if vectored(width * len(x)) {
		addRows(y, start[:width], x, matrix[:width*len(x)])
		return
	}
	copy(y, start)
	if width >= wide {
		for i, v := range x {
			if v != 0 {
				AddScaled(y, v, matrix[i*width:])
			}
		}
		return
	}
	for ; at+8 <= width; at += 8 {
		sums := (*[8]float64)(y[at:])
		a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
		start := at
		for _, v := range x {
			m := (*[8]float64)(matrix[start : start+8 : start+8])
			a, b, c, d = a+v*m[0], b+v*m[1], c+v*m[2], d+v*m[3]
			e, f, g, h = e+v*m[4], f+v*m[5], g+v*m[6], h+v*m[7]
			start += width
		}
		sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = a, b, c, d, e, f, g, h
	}
	for ; at < width; at++ {
		sum := y[at]
		for i, v := range x {
			sum += v * matrix[i*width+at]
		}
		y[at] = sum
	}
}

// AddColumns does x[i] += Σ matrix[i][j]·y[j].
func AddColumns(x, y, matrix []float64) {
	if len(y) == 1 {
		AddScaled(x, y[0], matrix)
		return
	}
	if vectored(len(y)) {
		addColumns(x, y, matrix[:len(x)*len(y)])
		return
	}
	for i := range x {
		x[i] += Dot(y, matrix[i*len(y):])
	}
}

// AddOuter does matrix[i][j] += scale·x[i]·y[j].
func AddOuter(matrix []float64, scale float64, x, y []float64) {
	width, at := len(y), 0
	if width == 1 {
		AddScaled(matrix[:len(x)], scale*y[0], x)
		return
	}
	if len(x) == 1 {
		AddScaled(matrix[:width], scale*x[0], y)
		return
	}
	if vectored(width * len(x)) {
		addOuter(matrix[:width*len(x)], scale, x, y)
		return
	}
	if width >= wide {
		for i, v := range x {
			if v != 0 {
				AddScaled(matrix[i*width:][:width], scale*v, y)
			}
		}
		return
	}
	for ; at+8 <= width; at += 8 {
		w := (*[8]float64)(y[at:])
		a, b, c, d, e, f, g, h := scale*w[0], scale*w[1], scale*w[2], scale*w[3], scale*w[4], scale*w[5], scale*w[6], scale*w[7]
		start := at
		for _, v := range x {
			m := (*[8]float64)(matrix[start : start+8 : start+8])
			m[0] += v * a
			m[1] += v * b
			m[2] += v * c
			m[3] += v * d
			m[4] += v * e
			m[5] += v * f
			m[6] += v * g
			m[7] += v * h
			start += width
		}
	}
	for ; at < width; at++ {
		factor := scale * y[at]
		for i, v := range x {
			matrix[i*width+at] += v * factor
		}
	}
}
