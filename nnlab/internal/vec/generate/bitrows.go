package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// eachBlock visits every block of the parameter words. Given to body is a way to visit that
// block in each of the listed rows. It stops at a row outside the matrix, and returns false.
func eachBlock(w size, body func(b block, words Register, listedRows func(func(row Register)))) {
	words, width, rows, outside := pointer("words"), length("words"), pointer("rows"), newLabel("outside")
	lastStart, inside := length("matrix"), GP8()
	SUBQ(width, lastStart)
	MOVB(Imm(0), inside)
	blocks(width, 8, w, 4, func(b block) {
		body(b, words, func(visit func(row Register)) {
			first := offset(pointer("matrix"), b.i, 8)
			count(length("rows"), func(i Register) {
				start := GP64()
				MOVL(Mem{Base: rows, Index: i, Scale: 4}, start.As32())
				IMULQ(width, start)
				CMPQ(start, lastStart)
				JGT(outside)
				visit(offset(first, start, 8))
			})
		})
	})
	MOVB(Imm(1), inside)
	Label(string(outside))
	Store(inside, ReturnIndex(0))
}

func bitRowKernels() {
	const signature = "(matrix []uint64, rows []int32, words []uint64) bool"
	kernel("orIntoRows", signature, func(w size) {
		eachBlock(w, func(b block, words Register, listedRows func(func(Register))) {
			held := b.heldFrom(words)
			listedRows(func(row Register) {
				for k, v := range held {
					b.store(b.apply(VORPD, v, b.load(b.in(row, k))), b.in(row, k))
				}
			})
		})
	})
	kernel("andOfRows", signature, func(w size) {
		eachBlock(w, func(b block, words Register, listedRows func(func(Register))) {
			held := b.held(func(int) Register { return b.bits(^uint64(0)) })
			listedRows(func(row Register) {
				for k, v := range held {
					VANDPD(b.load(b.in(row, k)), v, v)
				}
			})
			b.storeTo(words, held)
		})
	})
	// This one leaves the last len(words)%8.
	kernel("countOnes", "(counts *[8]uint64, words []uint64)", func(w size) {
		words, i := pointer("words"), counter()
		b := block{w, int(zmm / w), 8, i}
		totals := b.held(func(int) Register { return w.zero() })
		advance(i, length("words"), 8, func() {
			for k, total := range totals {
				VPADDQ(w.ones(w.load(b.at(words, k))), total, total)
			}
		})
		for k, total := range totals {
			w.store(total, b.in(argument("counts"), k))
		}
	})
}
