package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// lines covers a whole number of cache lines of int16, with up to most vectors at a time.
func lines(n Register, w size, most int, body func(block)) {
	for b := (block{w, most, 2, counter()}); b.vectors*int(w) >= 64; b.vectors /= 2 {
		advance(b.i, n, b.vectors*int(w)/2, func() { body(b) })
	}
}

func (s size) spreadInt16(from Op) Register {
	r := s.fresh()
	VPBROADCASTW(from, r)
	return r
}

// eitherWidth emits body for sums of 2 bytes and of 4, and chooses by the parameter wide.
func eitherWidth(body func(bytes int)) {
	wide, done := newLabel("wide"), newLabel("added")
	CMPB(address("wide"), Imm(0))
	JNE(wide)
	body(2)
	JMP(done)
	Label(string(wide))
	body(4)
	Label(string(done))
}

// addTimes adds factor times vector k of some int16 to sums of so many bytes each.
func (s size) addTimes(sums Mem, bytes, k int, factor, v Register) {
	add := func(instruction func(...Op), term Register, at int) {
		instruction(sums.Offset(at*int(s)), term, term)
		s.store(term, sums.Offset(at*int(s)))
	}
	if bytes == 2 {
		add(VPADDW, s.apply(VPMULLW, v, factor), k)
		return
	}
	low, high := s.halves(v)
	for half, narrow := range []Register{low, high} {
		wide := s.fresh()
		VPMOVZXWD(narrow, wide) // the next instruction reads the low half as signed
		add(VPADDD, s.apply(VPMADDWD, wide, factor), 2*k+half)
	}
}

// wholeKernels work on int16.
func wholeKernels() {
	kernel("addWhole", "(sums *byte, wide bool, factor int16, row []int16)", func(w size) {
		sums, row, factor := argument("sums"), pointer("row"), w.spreadInt16(address("factor"))
		eitherWidth(func(bytes int) {
			lines(length("row"), w, 2, func(b block) {
				for k := range b.vectors {
					w.addTimes(Mem{Base: sums, Index: b.i, Scale: uint8(bytes)}, bytes, k, factor, w.load(b.at(row, k)))
				}
			})
		})
	})
	kernel("addMarkedRows", "(sums *byte, wide bool, factor int16, marks []uint64, words int, mask uint64, matrix []int16, width int)", func(w size) {
		factor := w.spreadInt16(address("factor"))
		eitherWidth(func(bytes int) {
			lines(argument("width"), w, 8, func(b block) { b.addMarkedRows(bytes, factor) })
		})
	})
	// This one leaves the last len(row)%16.
	kernel("addOverlaps", "(row []int16, base, factor int16, own, strings []uint64, stride int)", func(w size) {
		row, own, strings, stride, i := pointer("row"), pointer("own"), pointer("strings"), argument("stride"), counter()
		base, factor := w.spreadInt16(address("base")), w.spreadInt16(address("factor"))
		for s := w; s >= ymm; s /= 2 {
			b, inOrder := block{s, 4, 2, i}, s.transposition()
			advance(i, length("row"), int(s)/2, func() {
				counts, from := b.held(func(int) Register { return s.zero() }), offset(strings, i, 8)
				eachRow(length("own"), from, stride, func(k Register) {
					word := s.spread(element(own, k))
					for v, count := range counts {
						VPADDQ(s.ones(s.apply(VANDPD, word, s.load(b.in(from, v)))), count, count)
					}
				})
				packed := s.apply(VPACKUSDW, s.apply(VPACKUSDW, counts[0], counts[1]), s.apply(VPACKUSDW, counts[2], counts[3]))
				changes := s.apply(VPADDW, s.apply(VPMULLW, s.apply(VPERMD, inOrder, packed), factor), base)
				s.store(s.apply(VPADDW, changes, s.load(b.at(row, 0))), b.at(row, 0))
			})
		}
	})
}

// addMarkedRows does one block of columns: 64 rows of it at a time, for all the sums.
func (b block) addMarkedRows(bytes int, factor Register) {
	rows, stride, marks := offset(pointer("matrix"), b.i, 2), argument("width"), pointer("marks")
	ADDQ(stride, stride)
	count(argument("words"), func(word Register) {
		nextSums, nextRow, unmarked := newLabel("sums"), newLabel("row"), newLabel("unmarked")
		sums, mark, marked, row := offset(argument("sums"), b.i, uint8(bytes)), GP64(), GP64(), GP64()
		MOVQ(word, mark)
		Label(string(nextSums))
		MOVQ(element(marks, mark), marked)
		ANDQ(address("mask"), marked)
		JEQ(unmarked)
		held := b.held(func(int) Register { return b.zero() })
		Label(string(nextRow))
		TZCNTQ(marked, row)
		IMULQ(stride, row)
		ADDQ(rows, row)
		for k, v := range held {
			VPADDW(b.in(row, k), v, v)
		}
		BLSRQ(marked, marked)
		JNE(nextRow)
		for k, v := range held {
			b.addTimes(Mem{Base: sums}, bytes, k, factor, v)
		}
		Label(string(unmarked))
		LEAQ(Mem{Base: sums, Index: argument("width"), Scale: uint8(bytes)}, sums)
		ADDQ(address("words"), mark)
		CMPQ(mark, length("marks"))
		JLT(nextSums)
		IMUL3Q(Imm(64), stride, row)
		ADDQ(row, rows)
	})
}

// transposition is the order of int32 that undoes what packing four vectors does to them.
func (s size) transposition() Register {
	name, parts := fmt.Sprint("transposition", s), int(s)/16
	if !declared[name] {
		declared[name] = true
		GLOBL(name, RODATA|NOPTR)
		for i := range 4 * parts {
			DATA(4*i, U32(i%parts*4+i/parts))
		}
	}
	return s.load(NewDataAddr(NewStaticSymbol(name), 0))
}

var declared = map[string]bool{}

// ones counts the ones in each word.
func (s size) ones(words Register) Register {
	counts := s.fresh()
	if s == zmm {
		VPOPCNTQ(words, counts)
		return counts
	}
	// AVX2 looks each half of a byte up in a table.
	table := s.apply(VPUNPCKLQDQ, s.bits(0x0302020102010100), s.bits(0x0403030203020201))
	lookUp := func(r Register) Register {
		return s.apply(VPSHUFB, table, s.apply(VANDPD, r, s.bits(0x0f0f0f0f0f0f0f0f)))
	}
	VPSRLQ(Imm(4), words, counts)
	VPSADBW(s.zero(), s.apply(VPADDB, lookUp(words), lookUp(counts)), counts)
	return counts
}
