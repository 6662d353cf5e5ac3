package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func distanceKernels() {
	kernel("squaredDistances", "(distances *float64, m *Matrix, x []float64, listed []int)", func(w size) {
		distances, m, x, listed := argument("distances"), matrixAt("m"), pointer("x"), pointer("listed")
		start, stride := m.start(), m.stride()
		blocks(m.rows(), 8, w, 8, func(b block) {
			sums := b.held(func(int) Register { return b.zero() })
			count(length("listed"), func(at Register) {
				j := GP64()
				MOVQ(element(listed, at), j)
				centre := b.spread(element(x, j))
				IMULQ(stride, j)
				column := offset(start, j, 8)
				for k, sum := range sums {
					gap := b.sub(b.load(b.at(column, k)), centre)
					VFMADD231PD(gap, gap, sum)
				}
			})
			b.storeTo(distances, sums)
		})
	})
	kernel("indexOfLeast", "(x []float64) int", func(w size) {
		x, n, b := pointer("x"), length("x"), block{w, 4, 8, counter()}
		held := b.held(func(int) Register { return b.constant(math.Inf(1)) })
		advance(b.i, n, len(held)*int(w)/8, func() {
			for k, v := range held {
				VMINPD(v, b.load(b.at(x, k)), v)
			}
		})
		advance(b.i, n, int(w)/8, func() { VMINPD(held[0], b.load(b.at(x, 0)), held[0]) })
		least := w.fold(VMINPD, w.apply(VMINPD, w.apply(VMINPD, held[0], held[1]), w.apply(VMINPD, held[2], held[3])))
		least = xmm.apply(VMINPD, least, xmm.apply(VUNPCKHPD, least, least))
		advance(b.i, n, 1, func() { VMINPD(least, single.load(b.at(x, 0)), least) })

		level, index, found := w.fresh(), copyOf(n), newLabel("found")
		VBROADCASTSD(least, level)
		each(n, w, func(l lane) {
			eachBit(l.atLeast(l.of(level), l.get(x)), func(bit GPVirtual) {
				LEAQ(Mem{Base: l.i, Index: bit, Scale: 1}, index)
				JMP(found)
			})
		})
		Label(string(found))
		Store(index, ReturnIndex(0))
	})
}
