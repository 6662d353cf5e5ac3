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
	AddMulVecTransposed(x, &Matrix{matrix[:len(x)*len(y)], len(y), len(x), len(y)}, y)
}

// AddMulVec does y[i] += Σ m[i][j]·x[j].
func AddMulVec(y []float64, m *Matrix, x []float64) {
	fit(len(y) == m.rows && len(x) == m.columns)
	switch {
	case useWasm && m.stride%line == 0:
		addMulLines(&y[0], &m.values[0], m.stride, m.rows, &x[0], m.columns)
	case useWasm:
		addScaledColumns(&y[0], 0, &m.values[0], m.stride, m.rows, &x[0], m.columns, 1)
	case m.rows == 1:
		y[0] += Dot(x, m.values)
	case useAVX2:
		addMulVec(&y[0], m, &x[0])
	default:
		addMulVecPlainly(y, m, x)
	}
}

// addMulVecPlainly goes eight rows at a time, whose sums stay in registers.
func addMulVecPlainly(y []float64, m *Matrix, x []float64) {
	values, stride, i := m.values, m.stride, 0
	for ; i+8 <= len(y); i += 8 {
		sums := (*[8]float64)(y[i:])
		a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
		at := i
		for _, v := range x {
			w := (*[8]float64)(values[at : at+8 : at+8])
			a, b, c, d = a+v*w[0], b+v*w[1], c+v*w[2], d+v*w[3]
			e, f, g, h = e+v*w[4], f+v*w[5], g+v*w[6], h+v*w[7]
			at += stride
		}
		sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = a, b, c, d, e, f, g, h
	}
	for ; i < len(y); i++ {
		sum := y[i]
		for j, v := range x {
			sum += v * values[j*stride+i]
		}
		y[i] = sum
	}
}

// AddMulVecTransposed does y[j] += Σ m[i][j]·x[i].
func AddMulVecTransposed(y []float64, m *Matrix, x []float64) {
	fit(len(y) == m.columns && len(x) == m.rows)
	switch {
	case useWasm && len(m.values) > 0:
		addDots(&y[0], &m.values[0], m.stride, &x[0], m.rows, m.columns)
	case m.rows == 1:
		AddScaled(y, x[0], m.values)
	case vectored(m.rows):
		addMulVecTransposed(y, m, x)
	default:
		for j := range y {
			y[j] += Dot(x, m.Column(j))
		}
	}
}

// AddOuter does m[i][j] += scale·x[i]·y[j].
func AddOuter(m *Matrix, scale float64, x, y []float64) {
	fit(len(x) == m.rows && len(y) == m.columns)
	switch {
	case useWasm:
		addScaledColumns(&m.values[0], m.stride, &x[0], 0, m.rows, &y[0], m.columns, scale)
	case len(m.values) == 1:
		m.values[0] += scale * y[0] * x[0]
	case m.rows == 1:
		AddScaled(m.values, scale*x[0], y)
	case useAVX2:
		addOuter(m, scale, &x[0], &y[0])
	default:
		for j, v := range y {
			if v != 0 {
				AddScaled(m.Column(j), scale*v, x)
			}
		}
	}
}

// SetOuter does matrix[i][j] = x[i]·y[j], for a flat matrix with rows as long as y.
func SetOuter(matrix, x, y []float64) {
	clear(matrix)
	AddOuter(&Matrix{matrix[:len(x)*len(y)], len(y), len(x), len(y)}, 1, y, x)
}
