package vec

// NewAffine returns a function whose weights and biases are 0.
func NewAffine(inputs, outputs int) Affine {
	return Affine{table: NewMatrix(inputs+1, outputs)}
}

// Row is a view of the weights from x[i]. After those of the last x come the biases.
func (f *Affine) Row(i int) []float64 { return f.settled().Row(i) }

// Values is a view of all numbers in the table, with the zeros that pad its rows.
func (f *Affine) Values() []float64 { return f.settled().values }

// Apply does y[j] = bias[j] + Σ x[i]·weights[i][j], and if asked to, then
// y[j] = 1/(1 + e^−y[j]), to within 1e-15. NaN stays NaN.
func (f *Affine) Apply(y, x []float64, logistic bool) {
	fit(len(x) == f.table.rows-1 && len(y) == f.table.columns)
	switch {
	case !useAVX2:
		f.applyPlainly(y, x, logistic)
	case len(y) == 1: // one long loop in place of many short ones
		f.Settle()
		applyColumn(&f.table, &y[0], &x[0], logistic)
	case f.owes:
		f.owes = false
		settleAndApply(f, &y[0], &x[0], logistic)
	default:
		apply(f, &y[0], &x[0], logistic)
	}
}

// Back does x[i] = start[i] + Σ weights[first+i][j]·y[j]. Start may be x.
func (f *Affine) Back(x, start []float64, first int, y []float64) {
	m := f.settled()
	if fit(first+len(x) < m.rows && len(y) == m.columns); len(y) == 1 {
		sumScaled(x, start, y[0], m.values[first:])
		return
	}
	copy(x, start)
	addColumnsOf(x, y, m.values[first*m.stride:], m.stride)
}

// AddOuter does weights[i][j] += x[i]·y[j]·rates[j], and the same for the biases with
// biasX as their x. Call another method before x, y or rates change, or the next AddOuter.
func (f *Affine) AddOuter(x []float64, biasX float64, y, rates []float64) {
	fit(!f.owes && len(x) == f.table.rows-1 && len(y) == f.table.columns && len(rates) == len(y))
	f.owes, f.owedX, f.biasX, f.owedY, f.rates = true, x, biasX, y, rates
}

// Settle makes the change that was put off, if there is one.
func (f *Affine) Settle() {
	if f.owes {
		f.settle()
	}
}

func (f *Affine) settled() *Matrix {
	f.Settle()
	return &f.table
}

func (f *Affine) settle() {
	f.owes = false
	switch m := &f.table; {
	case m.columns == 1:
		step := f.owedY[0] * f.rates[0]
		m.values[len(f.owedX)] += f.biasX * step
		AddScaled(m.values[:len(f.owedX)], step, f.owedX)
	case useAVX2:
		settle(f)
	default:
		addOuterRows(m, f.owedX, f.biasX, f.owedY, f.rates)
	}
}

// In plain Go a matrix of this many columns goes row by row, so that rows times 0 are skipped.
// A narrower one goes eight columns at a time, which stay in registers.
const wide = 32

func (f *Affine) applyPlainly(y, x []float64, logistic bool) {
	if m := f.settled(); len(y) == 1 {
		y[0] = m.values[len(x)] + Dot(x, m.values)
	} else {
		copy(y, m.Row(len(x)))
		addRows(y, x, m)
	}
	if logistic {
		applyLogistic(y)
	}
}

func addRows(y, x []float64, m *Matrix) {
	values, stride, at := m.values, m.stride, 0
	if len(y) >= wide {
		for i, v := range x {
			if v != 0 {
				AddScaled(y, v, values[i*stride:])
			}
		}
		return
	}
	for ; at+8 <= len(y); at += 8 {
		sums := (*[8]float64)(y[at:])
		a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
		first := at
		for _, v := range x {
			w := (*[8]float64)(values[first : first+8 : first+8])
			a, b, c, d = a+v*w[0], b+v*w[1], c+v*w[2], d+v*w[3]
			e, f, g, h = e+v*w[4], f+v*w[5], g+v*w[6], h+v*w[7]
			first += stride
		}
		sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = a, b, c, d, e, f, g, h
	}
	for ; at < len(y); at++ {
		sum := y[at]
		for i, v := range x {
			sum += v * values[i*stride+at]
		}
		y[at] = sum
	}
}

func addOuterRows(m *Matrix, x []float64, biasX float64, y, rates []float64) {
	var room [4 * wide]float64
	for first := 0; first < len(y); first += len(room) {
		steps, biases := room[:min(len(room), len(y)-first)], m.Row(len(x))[first:]
		for j := range steps {
			steps[j] = y[first+j] * rates[first+j]
			biases[j] += biasX * steps[j]
		}
		addOuter(m.values[first:], m.stride, x, steps)
	}
}

func addOuter(values []float64, stride int, x, y []float64) {
	if len(y) >= wide {
		for i, v := range x {
			if v != 0 {
				AddScaled(values[i*stride:][:len(y)], v, y)
			}
		}
		return
	}
	at := 0
	for ; at+8 <= len(y); at += 8 {
		u := (*[8]float64)(y[at:])
		a, b, c, d, e, f, g, h := u[0], u[1], u[2], u[3], u[4], u[5], u[6], u[7]
		first := at
		for _, v := range x {
			w := (*[8]float64)(values[first : first+8 : first+8])
			w[0] += v * a
			w[1] += v * b
			w[2] += v * c
			w[3] += v * d
			w[4] += v * e
			w[5] += v * f
			w[6] += v * g
			w[7] += v * h
			first += stride
		}
	}
	for ; at < len(y); at++ {
		for i, v := range x {
			values[i*stride+at] += v * y[at]
		}
	}
}
