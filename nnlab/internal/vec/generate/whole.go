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

// wholeKernels work on integers and bits.
func wholeKernels() {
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
	// This one and the next leave the last len(sums)%4 columns.
	kernel("addWholeRows", "(sums []int32, factor int32, matrix []int16, rows []int32)", func(w size) {
		sums, width, factor := pointer("sums"), length("sums"), w.spreadInt32("factor")
		blocks(width, 2, w, 8, func(b block) {
			held := b.held(func(int) Register { return b.zero() })
			b.listedRows(width, func(row Register) {
				for k, v := range held {
					VPADDW(b.load(b.in(row, k)), v, v)
				}
			})
			for k, v := range held {
				to := Mem{Base: sums, Index: b.i, Scale: 4, Disp: 2 * k * int(b.size)}
				if b.size < w {
					(2 * b.size).addWidened(to, factor, v)
					continue
				}
				low, high := b.halves(v)
				b.addWidened(to, factor, low)
				b.addWidened(to.Offset(int(b.size)), factor, high)
			}
		})
	})
	kernel("addWhole", "(sums []int32, factor int32, row []int16)", func(w size) {
		sums, row, factor := pointer("sums"), pointer("row"), w.spreadInt32("factor")
		blocks(length("sums"), 2, w/2, 4, func(b block) {
			for k := range b.vectors {
				(2 * b.size).addWidened(Mem{Base: sums, Index: b.i, Scale: 4, Disp: 2 * k * int(b.size)}, factor, b.at(row, k))
			}
		})
	})
	// This one leaves the last len(sums)%8. It returns the least of turn − from, unsigned.
	kernel("soonestMismatch", "(sums []int32, level int32, on, skip []uint64, turns []int32, from int32) uint32", func(w size) {
		sums, on, skip, turns, n := pointer("sums"), pointer("on"), pointer("skip"), pointer("turns"), length("sums")
		level, from, soonest := w.spreadInt32("level"), w.spreadInt32("from"), w.bits(^uint64(0))
		b := block{w, 1, 4, counter()}
		for ; b.size >= ymm; b.size /= 2 {
			advance(b.i, n, int(b.size)/4, func() {
				b.keepSoonest(soonest, b.apply(VPSUBD, b.load(b.at(turns, 0)), from), b.load(b.at(sums, 0)), level, on, skip)
				ADDQ(Imm(uint64(b.size)/32), on)
				ADDQ(Imm(uint64(b.size)/32), skip)
			})
			low, high := b.halves(soonest)
			soonest = (b.size / 2).apply(VPMINUD, low, high)
		}
		for _, order := range []uint64{0b01_00_11_10, 0b10_11_00_01} {
			swapped := XMM()
			VPSHUFD(Imm(order), soonest, swapped)
			VPMINUD(swapped, soonest, soonest)
		}
		result := GP32()
		VMOVD(soonest, result)
		Store(result, ReturnIndex(0))
	})
	// This one leaves the last len(row)%8.
	kernel("addDistances", "(row []int16, base, factor int16, word uint64, words []uint64)", func(w size) {
		row, words, word, base, factor, i := pointer("row"), pointer("words"), w.spread(address("word")), XMM(), XMM(), counter()
		VPBROADCASTW(address("base"), base)
		VPBROADCASTW(address("factor"), factor)
		advance(i, length("row"), 8, func() {
			counts := w.countEight(func(k int) Register {
				return w.apply(VXORPD, word, w.load(element(words, i).Offset(k*int(w))))
			})
			at := Mem{Base: row, Index: i, Scale: 2}
			xmm.store(xmm.apply(VPADDW, xmm.apply(VPADDW, xmm.load(at), base), xmm.apply(VPMULLW, counts, factor)), at)
		})
	})
}

// keepSoonest lowers soonest to wait where sums > level differs from the bit at on,
// unless the bit at skip is 1.
func (s size) keepSoonest(soonest, wait, sums, level, on, skip Register) {
	if s == zmm {
		mismatch, bits := K(), K()
		VPCMPGTD(level, sums, mismatch)
		KMOVW(Mem{Base: on}, bits)
		KXORW(bits, mismatch, mismatch)
		KMOVW(Mem{Base: skip}, bits)
		KANDNW(mismatch, bits, mismatch)
		VPMINUD(wait, soonest, mismatch, soonest)
		return
	}
	places := s.fresh()
	VPMOVZXBD(constant(0x8040201008040201), places)
	isSet := func(bits Register) Register {
		r := s.fresh()
		VPBROADCASTB(Mem{Base: bits}, r)
		return s.apply(VPCMPEQD, s.apply(VANDPD, r, places), places)
	}
	passed := s.apply(VORPD, s.apply(VPCMPEQD, s.apply(VPCMPGTD, sums, level), isSet(on)), isSet(skip))
	VPMINUD(s.apply(VORPD, wait, passed), soonest, soonest)
}

func (s size) spreadInt32(parameter string) Register {
	r := s.fresh()
	VMOVD(Load(Param(parameter), GP32()), xmm.of(r))
	VPBROADCASTD(xmm.of(r), r)
	return r
}

// addWidened adds factor times some int16 to a vector of int32 in memory.
func (s size) addWidened(to Mem, factor Register, narrow Op) {
	wide := s.fresh()
	VPMOVZXWD(narrow, wide) // the next instruction reads the low half as signed
	s.store(s.apply(VPADDD, s.apply(VPMADDWD, wide, factor), s.load(to)), to)
}

// countEight counts the ones in each of eight words, and returns them as int16.
func (s size) countEight(vector func(k int) Register) Register {
	counts := XMM()
	if s == zmm {
		words := vector(0)
		VPOPCNTQ(words, words)
		VPMOVQW(words, counts)
		return counts
	}
	// AVX2 looks each half of a byte up in a table.
	table := s.apply(VPUNPCKLQDQ, s.bits(0x0302020102010100), s.bits(0x0403030203020201))
	countFour := func(words Register) Register {
		lookUp := func(r Register) Register {
			return s.apply(VPSHUFB, table, s.apply(VANDPD, r, s.bits(0x0f0f0f0f0f0f0f0f)))
		}
		shifted, sums := s.fresh(), s.fresh()
		VPSRLQ(Imm(4), words, shifted)
		VPSADBW(s.zero(), s.apply(VPADDB, lookUp(words), lookUp(shifted)), sums)
		return sums
	}
	low, high := s.halves(s.apply(VPACKUSDW, countFour(vector(0)), countFour(vector(1))))
	VPSHUFD(Imm(0b11_01_10_00), xmm.apply(VPACKUSDW, low, high), counts)
	return counts
}
