package vec

import "math"

const tableBits = 8

// powersOfTwo holds the bits of 2^(i/256).
var powersOfTwo = func() (table [1 << tableBits]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i) / float64(len(table))))
	}
	return table
}()

// Logistic does y[i] = 1/(1 + e^−x[i]), to within 1e-15. NaN stays NaN.
//
// It does without math.Exp, a call that keeps the processor from working
// on several numbers at once: e^−x = 2^(k/256)·e^r, with r small enough for five
// terms of the series.
func Logistic(y, x []float64) {
	x = x[:len(y)]
	if useAVX2 {
		logistic(y, x)
		return
	}
	const (
		step    = math.Ln2 / (1 << tableBits)
		rounder = 3 << 51 // adding it leaves the nearest whole number in the low bits
		reach   = 700     // e^±700 is still an ordinary number
	)
	for i, u := range x {
		if math.Abs(u) > reach {
			u = math.Copysign(reach, u)
		}
		rounded := float64(u*(-1/step)) + rounder
		k := math.Float64bits(rounded)
		r := (rounder-rounded)*step - u
		power := math.Float64frombits(powersOfTwo[k%(1<<tableBits)] + k>>tableBits<<52)
		square := r * r
		y[i] = 1 / (1 + power*((1+r)+square*((1.0/2+r*(1.0/6))+square*(1.0/24))))
	}
}
