package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// listedRows visits the block in each row of the parameter matrix that the
// parameter rows lists.
func (b block) listedRows(stride Register, body func(row Register)) {
	first, rows := offset(pointer("matrix"), b.i, uint8(b.element)), pointer("rows")
	count(length("rows"), func(i Register) {
		index := GP64()
		MOVLQSX(Mem{Base: rows, Index: i, Scale: 4}, index)
		IMULQ(stride, index)
		body(offset(first, index, uint8(b.element)))
	})
}

func bitRowKernels() {
	kernel("orIntoRows", "(matrix []uint64, rows []int32, words []uint64)", func(w size) {
		words, width := pointer("words"), length("words")
		blocks(width, 8, w, 4, func(b block) {
			held := b.held(func(k int) Register { return b.load(b.at(words, k)) })
			b.listedRows(width, func(row Register) {
				for k, v := range held {
					b.store(b.apply(VORPD, v, b.load(b.in(row, k))), b.in(row, k))
				}
			})
		})
	})
	kernel("andOfRows", "(words, matrix []uint64, rows []int32)", func(w size) {
		words, width := pointer("words"), length("words")
		blocks(width, 8, w, 4, func(b block) {
			held := b.held(func(int) Register { return b.bits(^uint64(0)) })
			b.listedRows(width, func(row Register) {
				for k, v := range held {
					VANDPD(b.load(b.in(row, k)), v, v)
				}
			})
			for k, v := range held {
				b.store(v, b.at(words, k))
			}
		})
	})
}
