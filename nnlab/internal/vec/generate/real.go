package main

import (
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// realKernels work on float64, element by element.
func realKernels() {
	kernel("addScaled", "(z, y []float64, scale float64, x []float64)", func(w size) {
		z, y, scale, x := pointer("z"), pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("z"), w, func(l lane) { l.put(z, l.mulAdd(scale, l.get(x), l.get(y))) })
	})
	kernel("setScaled", "(y []float64, scale float64, x []float64)", func(w size) {
		y, scale, x := pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mul(scale, l.get(x))) })
	})
	kernel("subtract", "(z, x, y []float64)", func(w size) {
		z, x, y := pointer("z"), pointer("x"), pointer("y")
		each(length("z"), w, func(l lane) { l.put(z, l.sub(l.get(x), l.get(y))) })
	})
	kernel("mix", "(sum []float64, base, a float64, x []float64, b float64, y []float64, c float64, z []float64)", func(w size) {
		sum, x, y, z := pointer("sum"), pointer("x"), pointer("y"), pointer("z")
		base, a, b, c := w.spread(address("base")), w.spread(address("a")), w.spread(address("b")), w.spread(address("c"))
		each(length("sum"), w, func(l lane) {
			l.put(sum, l.mulAdd(c, l.get(z), l.mulAdd(b, l.get(y), l.mulAdd(a, l.get(x), base))))
		})
	})
	kernel("timesLogisticSlope", "(x, a []float64)", func(w size) {
		x, a := pointer("x"), pointer("a")
		each(length("x"), w, func(l lane) { l.put(x, l.mul(l.get(x), l.logisticSlope(l.get(a)))) })
	})
	kernel("subtractTimesLogisticSlope", "(z, x, a []float64)", func(w size) {
		z, x, a := pointer("z"), pointer("x"), pointer("a")
		each(length("z"), w, func(l lane) {
			value := l.get(a)
			l.put(z, l.mul(l.sub(l.get(x), value), l.logisticSlope(value)))
		})
	})
	kernel("decayed", "(y []float64, rate float64, x []float64)", func(w size) {
		y, rate, x, e := pointer("y"), w.spread(address("rate")), pointer("x"), w.exponential(int(w)/8)
		each(length("y"), w, func(l lane) {
			power, above, below := e.ofMinus(l.size, l.mul(rate, l.get(x)))
			l.put(y, l.div(l.mul(power, above), below))
		})
	})
	kernel("relax", "(x, drive, rate []float64)", func(w size) {
		x, drive, rate, e := pointer("x"), pointer("drive"), pointer("rate"), w.exponential(int(w)/8)
		each(length("x"), w, func(l lane) {
			// x += (drive − g·x)·(1 − e^−g)/g, in a form that loses nothing as g nears 0.
			g := l.apply(VMAXPD, l.constant(1e-100), l.get(rate))
			power, even, r, odd := e.parts(l.size, g)
			odd = l.mul(r, odd)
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

func (e exponential) logistic(s size, x Register) Register {
	power, above, below := e.ofMinus(s, x)
	return s.div(below, s.mulAdd(power, above, below))
}

// logisticSlope returns a − a².
func (s size) logisticSlope(a Register) Register {
	r := s.fresh()
	VMOVAPD(a, r)
	VFNMADD231PD(a, a, r)
	return r
}

// An exponential holds the constants for e^−x, in registers as far as there are enough.
type exponential map[float64]Register

const (
	reach   = 700          // e^±700 is still an ordinary number
	rounder = 3<<51 + 1023 // adding it leaves the exponent of 2^k in the low bits
)

// These are the even and odd terms of the (6, 6) Padé approximant of e^r.
var (
	evenTerms = []float64{1, 5.0 / 44, 1.0 / 792, 1.0 / 665280}
	oddTerms  = []float64{0.5, 1.0 / 66, 1.0 / 15840}
)

func (s size) exponential(registers int) exponential {
	e, all := exponential{}, slices.Concat(evenTerms, oddTerms, []float64{rounder, -math.Log2E, math.Ln2, reach, -reach})
	for _, c := range all[:min(len(all), registers)] {
		e[c] = s.constant(c)
	}
	return e
}

// parts gives e^−x as power·(even − r·odd)/(even + r·odd), so that the caller can make
// one division of it and its own. Power is 2^k, and r is x + k·ln 2. NaN stays NaN.
func (e exponential) parts(s size, x Register) (power, even, r, odd Register) {
	c := func(value float64) Register {
		if r, held := e[value]; held {
			return r
		}
		return s.constant(value)
	}
	x = s.apply(VMINPD, c(reach), s.apply(VMAXPD, c(-reach), x))
	rounded := s.mulAdd(x, c(-math.Log2E), c(rounder))
	r = s.mulAdd(s.sub(rounded, c(rounder)), c(math.Ln2), x)
	power = s.fresh()
	VPSLLQ(Imm(52), rounded, power)
	square := s.mul(r, r)
	fourth := s.mul(square, square)
	pair := func(terms []float64) Register { return s.mulAdd(square, c(terms[1]), c(terms[0])) }
	return power, s.mulAdd(fourth, pair(evenTerms[2:]), pair(evenTerms)), r, s.mulAdd(fourth, c(oddTerms[2]), pair(oddTerms))
}

// ofMinus gives e^−x as power·above/below.
func (e exponential) ofMinus(s size, x Register) (power, above, below Register) {
	power, even, r, odd := e.parts(s, x)
	below = s.mulAdd(r, odd, even)
	VFNMADD231PD(r, odd, even)
	return power, even, below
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
