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
	kernel("addScaled", "(y []float64, scale float64, x []float64)", func(w size) {
		y, scale, x := pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mulAdd(scale, l.get(x), l.get(y))) })
	})
	kernel("addScaledDifference", "(z, scale []float64, x float64, y []float64)", func(w size) {
		z, scale, x, y := pointer("z"), pointer("scale"), w.spread(address("x")), pointer("y")
		blocks(length("z"), 8, w, 4, func(b block) {
			sums := b.heldFrom(z)
			for k, sum := range sums {
				VFMADD231PD(b.load(b.at(scale, k)), b.sub(x, b.load(b.at(y, k))), sum)
			}
			b.storeTo(z, sums)
		})
	})
	kernel("setScaled", "(y []float64, scale float64, x []float64)", func(w size) {
		y, scale, x := pointer("y"), w.spread(address("scale")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mul(scale, l.get(x))) })
	})
	kernel("scaleAndAdd", "(y []float64, a, b float64, x []float64)", func(w size) {
		y, a, b, x := pointer("y"), w.spread(address("a")), w.spread(address("b")), pointer("x")
		each(length("y"), w, func(l lane) { l.put(y, l.mulAdd(b, l.get(x), l.mul(a, l.get(y)))) })
	})
	kernel("addDifference", "(z, x, y []float64)", func(w size) {
		z, x, y := pointer("z"), pointer("x"), pointer("y")
		each(length("z"), w, func(l lane) { l.put(z, l.add(l.get(z), l.sub(l.get(x), l.get(y)))) })
	})
	kernel("logistic", "(y, x []float64)", func(w size) {
		y, x, e := pointer("y"), pointer("x"), w.exponential(int(w)/8)
		each(length("y"), w, func(l lane) {
			power, above, below := e.ofMinus(l.size, l.get(x))
			l.put(y, l.div(below, l.mulAdd(power, above, below)))
		})
	})
	kernel("exprel", "(y, x []float64) int", exprel)
}

// exprel does what exprelPlain in package vec does.
func exprel(w size) {
	y, x, far := pointer("y"), pointer("x"), counter()
	var evens, odds []Register
	for _, pair := range [][2]float64{{1, 0.5}, {3.0 / 26, 5.0 / 312}, {5.0 / 3432, 1.0 / 11440}, {1.0 / 308880, 1.0 / 17297280}} {
		evens, odds = append(evens, w.constant(pair[0])), append(odds, w.constant(pair[1]))
	}
	each(length("y"), w, func(l lane) {
		v := l.get(x)
		square := l.mul(v, v)
		polynomial := func(terms []Register) Register {
			return l.mulAdd(square, l.mulAdd(square, l.mulAdd(square, terms[3], terms[2]), terms[1]), terms[0])
		}
		even, odd := polynomial(evens), polynomial(odds)
		VFNMADD231PD(v, odd, even)
		l.put(y, l.div(l.add(odd, odd), even))
		ORQ(l.atLeast(square, evens[0]), far)
	})
	Store(far, ReturnIndex(0))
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

func (e exponential) constant(s size, value float64) Register {
	if r, held := e[value]; held {
		return r
	}
	return s.constant(value)
}

// reduced gives e^−x as power·e^−r, where power is 2^k and r is x + k·ln 2. NaN stays NaN.
func (e exponential) reduced(s size, x Register) (power, r Register) {
	x = s.apply(VMINPD, e.constant(s, reach), s.apply(VMAXPD, e.constant(s, -reach), x))
	rounded := s.mulAdd(x, e.constant(s, -math.Log2E), e.constant(s, rounder))
	return s.shift(VPSLLQ, rounded, 52), s.mulAdd(s.sub(rounded, e.constant(s, rounder)), e.constant(s, math.Ln2), x)
}

// pade gives e^−r, for a small r, as (even − r·odd)/(even + r·odd).
func (e exponential) pade(s size, r Register) (even, odd Register) {
	square := s.mul(r, r)
	fourth := s.mul(square, square)
	pair := func(terms []float64) Register {
		return s.mulAdd(square, e.constant(s, terms[1]), e.constant(s, terms[0]))
	}
	return s.mulAdd(fourth, pair(evenTerms[2:]), pair(evenTerms)), s.mulAdd(fourth, e.constant(s, oddTerms[2]), pair(oddTerms))
}

// ofMinus gives e^−x as power·above/below, so that the caller can make one division of it and its own.
func (e exponential) ofMinus(s size, x Register) (power, above, below Register) {
	power, r := e.reduced(s, x)
	even, odd := e.pade(s, r)
	below = s.mulAdd(r, odd, even)
	VFNMADD231PD(r, odd, even)
	return power, even, below
}

const greaterOrEqual = 0x1d

// atLeast returns a bit for each element in which a ≥ b.
func (s size) atLeast(a, b Register) GPVirtual {
	mask := GP64()
	if s == zmm {
		k := K()
		VCMPPD(Imm(greaterOrEqual), s.of(b), s.of(a), k)
		KMOVB(k, mask.As32())
		return mask
	}
	compared := s.fresh()
	VCMPPD(Imm(greaterOrEqual), s.of(b), s.of(a), compared)
	VMOVMSKPD(compared, mask.As32())
	if s == single {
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
