package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// realKernels work on float64, element by element.
func realKernels() {
	kernel("addScaled", "(y []float64, scale float64, x []float64)", func(w size) {
		y, scale, x := pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mulAdd(scale, l.get(x), l.get(y))) })
	})
	kernel("setScaled", "(y []float64, scale float64, x []float64)", func(w size) {
		y, scale, x := pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mul(scale, l.get(x))) })
	})
	kernel("subtract", "(z, x, y []float64)", func(w size) {
		z, x, y := pointer("z"), pointer("x"), pointer("y")
		each(length("z"), w, func(l lane) { l.put(z, l.sub(l.get(x), l.get(y))) })
	})
	kernel("multiply", "(x, y []float64)", func(w size) {
		x, y := pointer("x"), pointer("y")
		each(length("x"), w, func(l lane) { l.put(x, l.mul(l.get(x), l.get(y))) })
	})
	kernel("mix", "(sum []float64, base, a float64, x []float64, b float64, y []float64, c float64, z []float64)", func(w size) {
		sum, x, y, z := pointer("sum"), pointer("x"), pointer("y"), pointer("z")
		base, a, b, c := w.spread(address("base")), w.spread(address("a")), w.spread(address("b")), w.spread(address("c"))
		each(length("sum"), w, func(l lane) {
			l.put(sum, l.mulAdd(c, l.get(z), l.mulAdd(b, l.get(y), l.mulAdd(a, l.get(x), base))))
		})
	})
	kernel("timesLogisticSlope", "(x, a []float64)", func(w size) {
		x, a, one := pointer("x"), pointer("a"), w.constant(1)
		each(length("x"), w, func(l lane) {
			value := l.get(a)
			l.put(x, l.mul(l.get(x), l.mul(value, l.sub(one, value))))
		})
	})
	kernel("logistic", "(x []float64)", func(w size) {
		x := pointer("x")
		each(length("x"), w, func(l lane) {
			power, even, odd := l.expOfMinus(l.get(x))
			below := l.add(even, odd)
			l.put(x, l.div(below, l.mulAdd(power, l.sub(even, odd), below)))
		})
	})
	kernel("decayed", "(y []float64, rate float64, x []float64)", func(w size) {
		y, rate, x := pointer("y"), w.spread(address("rate")), pointer("x")
		each(length("y"), w, func(l lane) {
			power, even, odd := l.expOfMinus(l.mul(rate, l.get(x)))
			l.put(y, l.div(l.mul(power, l.sub(even, odd)), l.add(even, odd)))
		})
	})
	kernel("relax", "(x, drive, rate []float64)", func(w size) {
		x, drive, rate := pointer("x"), pointer("drive"), pointer("rate")
		each(length("x"), w, func(l lane) {
			// x += (drive − g·x)·(1 − e^−g)/g, in a form that loses nothing as g nears 0.
			g := l.apply(VMAXPD, l.constant(1e-100), l.get(rate))
			power, even, odd := l.expOfMinus(g)
			one, old := l.constant(1), l.get(x)
			gone := l.mulAdd(l.sub(one, power), even, l.mulAdd(power, odd, odd))
			share := l.div(gone, l.mul(g, l.add(even, odd)))
			l.put(x, l.mulAdd(l.sub(l.get(drive), l.mul(g, old)), share, old))
		})
	})
	kernel("addDualDecay", "(sum, x, y, in []float64, keepX, keepY, gain float64)", func(w size) {
		sum, x, y, in := pointer("sum"), pointer("x"), pointer("y"), pointer("in")
		keepX, keepY, gain := w.spread(address("keepX")), w.spread(address("keepY")), w.spread(address("gain"))
		each(length("sum"), w, func(l lane) {
			a, b, more := l.mul(l.get(x), keepX), l.mul(l.get(y), keepY), l.mul(l.get(in), gain)
			l.put(sum, l.add(l.get(sum), l.sub(a, b)))
			l.put(x, l.add(a, more))
			l.put(y, l.add(b, more))
		})
	})
	kernel("flush", "(x []float64, level float64)", func(w size) {
		x, level, noSign := pointer("x"), w.spread(address("level")), w.bits(1<<63-1)
		each(length("x"), w, func(l lane) {
			v := l.get(x)
			l.put(x, l.unlessBelow(v, l.apply(VANDPD, v, noSign), level))
		})
	})
	kernel("listAtLeast", "(found []int32, x []float64, level float64) int", func(w size) {
		found, x, level, listed := pointer("found"), pointer("x"), w.spread(address("level")), counter()
		each(length("x"), w, func(l lane) {
			eachBit(l.atLeast(l.get(x), level), func(bit GPVirtual) {
				ADDQ(l.i, bit)
				MOVL(bit.As32(), Mem{Base: found, Index: listed, Scale: 4})
				INCQ(listed)
			})
		})
		Store(listed, ReturnIndex(0))
	})
}

// expOfMinus gives e^−x as power·(even − odd)/(even + odd), so that the caller can
// make one division of it and its own. Power is 2^k, and the rest is the (6, 6)
// Padé approximant at r = x + k·ln 2. NaN stays NaN.
func (s size) expOfMinus(x Register) (power, even, odd Register) {
	const (
		reach   = 700          // e^±700 is still an ordinary number
		rounder = 3<<51 + 1023 // adding it leaves the exponent of 2^k in the low bits
	)
	x = s.apply(VMINPD, s.constant(reach), s.apply(VMAXPD, s.constant(-reach), x))
	rounded := s.mulAdd(x, s.constant(-math.Log2E), s.constant(rounder))
	r := s.mulAdd(s.sub(rounded, s.constant(rounder)), s.constant(math.Ln2), x)
	power = s.fresh()
	VPSLLQ(Imm(52), rounded, power)
	square := s.mul(r, r)
	return power, s.polynomial(square, 1.0/665280, 1.0/792, 5.0/44, 1), s.mul(r, s.polynomial(square, 1.0/15840, 1.0/66, 0.5))
}

// unlessBelow returns v, but 0 where a < b.
func (s size) unlessBelow(v, a, b Register) Register {
	const notLess = 0x15
	r := s.fresh()
	if s == zmm {
		k := K()
		VCMPPD(Imm(notLess), b, a, k)
		VMOVAPD_Z(v, k, r)
		return r
	}
	VCMPPD(Imm(notLess), s.of(b), a, r)
	return s.apply(VANDPD, v, r)
}

// atLeast returns a bit for each element in which a ≥ b.
func (s size) atLeast(a, b Register) GPVirtual {
	const greaterOrEqual = 0x1d
	mask := GP64()
	if s == zmm {
		k := K()
		VCMPPD(Imm(greaterOrEqual), s.of(b), a, k)
		KMOVB(k, mask.As32())
		return mask
	}
	compared := s.fresh()
	VCMPPD(Imm(greaterOrEqual), s.of(b), a, compared)
	if VMOVMSKPD(compared, mask.As32()); s == single {
		ANDQ(Imm(1), mask)
	}
	return mask
}

func eachBit(mask GPVirtual, body func(bit GPVirtual)) {
	top, done, bit := newLabel("bit"), newLabel("done"), GP64()
	TESTQ(mask, mask)
	JEQ(done)
	Label(string(top))
	TZCNTQ(mask, bit)
	body(bit)
	BLSRQ(mask, mask)
	JNE(top)
	Label(string(done))
}
