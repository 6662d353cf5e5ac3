package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// sparseKernels work on lists of places.
func sparseKernels() {
	kernel("listAtLeast", "(found []int32, x []float64, level float64) int", listAtLeast)
	kernel("addSparseRows", "(sums *float64, rows []int32, starts, at *int32, values *float64)", addSparseRows)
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
