package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// eachSet visits every block of every set in the parameter sets. Given to body is
// a way to visit that block in each of the set's rows.
func eachSet(w size, body func(b block, set Register, listedRows func(func(row Register)))) {
	set, width, rows, each := pointer("sets"), argument("width"), pointer("rows"), argument("each")
	next, outside := newLabel("set"), newLabel("outside")
	Label(string(next))
	blocks(width, 8, w, 4, func(b block) {
		body(b, set, func(visit func(row Register)) {
			first := offset(pointer("matrix"), b.i, 8)
			count(each, func(i Register) {
				start := GP64()
				MOVL(Mem{Base: rows, Index: i, Scale: 4}, start.As32())
				IMULQ(width, start)
				CMPQ(start, length("matrix"))
				JCC(outside)
				visit(offset(first, start, 8))
			})
		})
	})
	LEAQ(Mem{Base: rows, Index: each, Scale: 4}, rows)
	skip(set, width)
	CMPQ(set, offset(pointer("sets"), length("sets"), 8))
	JCS(next)
	Label(string(outside))
	inside := GP8()
	CMPQ(set, offset(pointer("sets"), length("sets"), 8))
	SETCC(inside)
	Store(inside, ReturnIndex(0))
}

// The first two report whether all rows were within the matrix, and stop at one that is not.
func bitRowKernels() {
	const signature = "(matrix []uint64, rows []int32, each int, sets []uint64, width int) bool"
	kernel("orIntoRows", signature, func(w size) {
		eachSet(w, func(b block, set Register, listedRows func(func(Register))) {
			held := b.heldFrom(set)
			listedRows(func(row Register) {
				for k, v := range held {
					b.store(b.apply(VORPD, v, b.load(b.in(row, k))), b.in(row, k))
				}
			})
		})
	})
	kernel("andOfRows", signature, func(w size) {
		eachSet(w, func(b block, set Register, listedRows func(func(Register))) {
			held := b.held(func(int) Register { return b.bits(^uint64(0)) })
			listedRows(func(row Register) {
				for k, v := range held {
					VANDPD(b.load(b.in(row, k)), v, v)
				}
			})
			for k, v := range held {
				b.store(v, b.at(set, k))
			}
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
