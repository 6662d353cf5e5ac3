package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// decayKernels follow decaying quantities, and the events that raise them.
func decayKernels() {
	kernel("sumDualDecays", "(sum []float64, start *float64, decays []DualDecay, in *float64, clearIn bool)", sumDualDecays)
	kernel("relax", "(x []float64, leak float64, a *float64, toA float64, b *float64, toB float64, c *float64, toC float64)", relax)
	kernel("listAtLeast", "(found []int32, x []float64, level float64) int", listAtLeast)
	kernel("addSparseRows", "(sums *float64, rows []int32, starts, at *int32, values *float64)", addSparseRows)
}

func sumDualDecays(w size) {
	const slowAt, slowLength, fastAt, keepSlowAt, keepFastAt, gainAt, decaySize = 0, 8, 24, 48, 56, 64, 72 // the bytes of a DualDecay
	sum, start, in := pointer("sum"), argument("start"), argument("in")
	blocks(length("sum"), 8, w, 4, func(b block) {
		sums := b.heldFrom(start)
		ins := b.heldFrom(in)
		decay := Mem{Base: pointer("decays")}
		repeat(length("decays"), func() {
			empty, slow, fast := newLabel("empty"), GP64(), GP64()
			CMPQ(decay.Offset(slowLength), Imm(0))
			JEQ(empty)
			MOVQ(decay.Offset(slowAt), slow)
			MOVQ(decay.Offset(fastAt), fast)
			keepSlow, keepFast, gain := b.spread(decay.Offset(keepSlowAt)), b.spread(decay.Offset(keepFastAt)), b.spread(decay.Offset(gainAt))
			for k := range sums {
				x, y := b.mul(b.load(b.at(slow, k)), keepSlow), b.mul(b.load(b.at(fast, k)), keepFast)
				VADDPD(b.sub(x, y), sums[k], sums[k])
				VFMADD231PD(gain, ins[k], x)
				VFMADD231PD(gain, ins[k], y)
				b.store(x, b.at(slow, k))
				b.store(y, b.at(fast, k))
			}
			Label(string(empty))
			ADDQ(Imm(decaySize), decay.Base)
		})
		for k, v := range sums {
			b.store(v, b.at(sum, k))
		}
		kept := newLabel("kept")
		CMPB(address("clearIn"), Imm(0))
		JEQ(kept)
		zero := b.zero()
		for k := range ins {
			b.store(zero, b.at(in, k))
		}
		Label(string(kept))
	})
}

// relax does x += (drive − rate·x)·share, where share is (1 − e^−rate)/rate.
func relax(w size) {
	x, leak, e := pointer("x"), w.spread(address("leak")), w.exponential(int(w)/8)
	pulls := []Register{argument("a"), argument("b"), argument("c")}
	each(length("x"), w, func(l lane) {
		rate, drive := leak, l.zero()
		for k, target := range []string{"toA", "toB", "toC"} {
			pull := l.get(pulls[k])
			rate = l.add(rate, pull)
			VFMADD231PD(pull, l.spread(address(target)), drive)
		}
		old, one, share, steep, done := l.get(x), e[1], l.fresh(), newLabel("steep"), newLabel("relaxed")
		VFNMADD231PD(rate, old, drive)
		over := l.atLeast(rate, one)
		TESTQ(over, over)
		JNE(steep)
		even, odd := e.pade(l.size, rate)
		VDIVPD(l.mulAdd(rate, odd, even), l.add(odd, odd), share)
		JMP(done)

		Label(string(steep)) // in a form that loses nothing where a neighbour's rate nears 0
		rate = l.apply(VMAXPD, l.constant(1e-100), rate)
		power, r := e.reduced(l.size, rate)
		even, odd = e.pade(l.size, r)
		odd = l.mul(r, odd)
		VDIVPD(l.mul(rate, l.add(even, odd)), l.mulAdd(l.sub(one, power), even, l.mulAdd(power, odd, odd)), share)
		Label(string(done))
		l.put(x, l.mulAdd(drive, share, old))
	})
}

func listAtLeast(w size) {
	found, x, level, listed := pointer("found"), pointer("x"), w.spread(address("level")), counter()
	var indices, stride Register
	if w == zmm {
		indices, stride = YMM(), ymm.bits(8<<32|8)
		VPMOVZXBD(constant(0x0706050403020100), indices)
	}
	each(length("x"), w, func(l lane) {
		next := Mem{Base: found, Index: listed, Scale: 4}
		if l.size == zmm { // without a branch, which would often be mispredicted
			chosen, packed, count := K(), YMM(), GP64()
			VCMPPD(Imm(greaterOrEqual), level, l.get(x), chosen)
			VPCOMPRESSD_Z(indices, chosen, packed)
			VMOVDQU(packed, next)
			KMOVB(chosen, count.As32())
			POPCNTQ(count, count)
			ADDQ(count, listed)
			VPADDD(stride, indices, indices)
			return
		}
		eachBit(l.atLeast(l.get(x), level), func(bit GPVirtual) {
			ADDQ(l.i, bit)
			MOVL(bit.As32(), next)
			INCQ(listed)
		})
	})
	Store(listed, ReturnIndex(0))
}

// addSparseRows goes two entries at a time, since gathering wider vectors is slower.
func addSparseRows(size) {
	sums, rows, starts, at, values := argument("sums"), pointer("rows"), argument("starts"), argument("at"), argument("values")
	load := func(list, i Register, ahead int) Register {
		r := GP64()
		MOVLQZX(Mem{Base: list, Index: i, Scale: 4, Disp: 4 * ahead}, r)
		return r
	}
	zero, spare := counter(), AllocLocal(24)
	for k := range 3 {
		MOVQ(zero, spare.Offset(8*k))
	}
	count(length("rows"), func(i Register) {
		row := load(rows, i, 0)
		k, end := load(starts, row, 0), load(starts, row, 1)
		advance(k, end, 4, func() {
			for ahead := 0; ahead < 4; ahead += 2 {
				a, b := element(sums, load(at, k, ahead)), element(sums, load(at, k, ahead+1))
				pair := single.load(a)
				VMOVHPD(b, pair, pair)
				VADDPD(element(values, k).Offset(8*ahead), pair, pair)
				single.store(pair, a)
				VMOVHPD(pair, b)
			}
		})
		// The last few go without a branch: those that the row lacks are sent to a spare place.
		for ahead := range 3 {
			entry, sum, other := GP64(), GP64(), GP64()
			LEAQ(Mem{Base: k, Disp: ahead}, entry)
			LEAQ(spare.Offset(8*ahead), other)
			CMPQ(entry, end)
			CMOVQGE(zero, entry)
			LEAQ(element(sums, load(at, entry, 0)), sum)
			CMOVQGE(other, sum)
			addTo(Mem{Base: sum}, single.load(element(values, entry)))
		}
	})
}
