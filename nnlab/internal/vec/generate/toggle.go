package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of a vec.Lane.
const laneRow, laneLast, laneNext, laneSize = 0, 4, 8, 16

// inFlight is how many lanes take turns. Each toggle waits for the one before it,
// and meanwhile the processor works on those of the other lanes.
const inFlight = 6

func toggleKernel() {
	kernel("toggle", "(sums *byte, switches []uint64, words int, lanes []Lane, indices []int32, turns []uint16, matrix []int16)", func(w size) {
		first, end, lane := pointer("lanes"), length("lanes"), GP64()
		SHLQ(Imm(4), end)
		ADDQ(first, end)
		field := func(at int) Mem { return Mem{Base: lane, Disp: at} }
		begin, again, visit, finished, done := newLabel("begin"), newLabel("again"), newLabel("visit"), newLabel("finished"), newLabel("done")

		MOVQ(first, lane)
		Label(string(begin))
		CMPQ(lane, end)
		JCC(again)
		MOVL(I32(-1), field(laneLast))
		w.findNext(lane, counter(), func(sums Mem, _ block, _ int) Register { return w.load(sums) })
		ADDQ(Imm(laneSize), lane)
		JMP(begin)

		Label(string(again))
		MOVQ(first, lane)
		CMPQ(lane, end)
		JCC(done)
		Label(string(visit))
		turn, window := GP64(), GP64()
		MOVL(field(laneNext), turn.As32())
		CMPQ(turn, length("indices"))
		JGE(finished)
		MOVL(turn.As32(), field(laneLast))
		w.toggleAt(lane, turn)
		ADDQ(Imm(laneSize), lane)
		LEAQ(Mem{Base: first, Disp: inFlight * laneSize}, window)
		CMPQ(window, end)
		CMOVQHI(end, window)
		CMPQ(lane, window)
		JCS(visit)
		JMP(again)

		Label(string(finished)) // it changes places with the last lane that is not
		SUBQ(Imm(laneSize), end)
		this, last := xmm.load(field(0)), xmm.load(Mem{Base: end})
		xmm.store(last, field(0))
		xmm.store(this, Mem{Base: end})
		JMP(again)
		Label(string(done))
	})
}

// rowOf is the address of a lane's row in a matrix of this width.
func rowOf(lane, matrix, width Register, bytes uint8) Register {
	row := GP64()
	MOVL(Mem{Base: lane, Disp: laneRow}, row.As32())
	IMULQ(width, row)
	return offset(matrix, row, bytes)
}

func (s size) toggleAt(lane Register, turn GPVirtual) {
	index, word, bits, factor := GP64(), GP64(), GP64(), GP32()
	XORL(factor, factor)
	MOVL(Mem{Base: pointer("indices"), Index: turn, Scale: 4}, index.As32())
	MOVQ(index, word)
	SHRQ(Imm(6), word)
	at := element(rowOf(lane, pointer("switches"), argument("words"), 8), word)
	MOVQ(at, bits)
	BTCQ(index, bits)
	MOVQ(bits, at)
	SBBL(factor, factor)
	ORL(Imm(1), factor) // 1 if it went on, or else -1

	factors, row := s.spreadLow(factor), length("turns")
	IMULQ(index, row)
	row = offset(pointer("matrix"), row, 2)
	INCQ(turn)
	sums := s.findNext(lane, turn, func(sums Mem, b block, k int) Register {
		v := s.fresh()
		VPMULLW(b.at(row, k), factors, v)
		VPADDW(sums, v, v)
		s.store(v, sums)
		return v
	})
	SHLL(Imm(14), factor)
	ADDW(factor.As16(), Mem{Base: sums, Index: index, Scale: 2})
}

// findNext notes in a lane the first turn, from from on, whose sum is flagged, and
// returns the address of its sums. The wait for any other turn is at least the flag.
func (s size) findNext(lane, from Register, get func(sums Mem, b block, k int) Register) Register {
	width := length("turns")
	sums, turns := rowOf(lane, argument("sums"), width, 2), pointer("turns")
	now, flag, soonest := s.spreadLow(from.(GP).As32()), s.bits(1<<14*everyInt16), s.bits(^uint64(0))
	lines(width, s, 2, func(b block) {
		var waits []Register
		for k := range b.vectors {
			wait, sum := s.apply(VPSUBW, s.load(b.at(turns, k)), now), get(b.at(sums, k), b, k)
			if s == zmm {
				VPTERNLOGD(Imm(0xf2), flag, sum, wait) // wait | flag &^ sum
			} else {
				VPOR(s.apply(VANDNPD, sum, flag), wait, wait)
			}
			waits = append(waits, wait)
		}
		if len(waits) == 2 {
			VPMINUW(waits[1], waits[0], waits[0])
		}
		VPMINUW(waits[0], soonest, soonest)
	})
	soonest = s.fold(VPMINUW, soonest)
	next := GP32()
	VPHMINPOSUW(soonest, soonest)
	VPEXTRW(Imm(0), soonest, next)
	ADDL(from.(GP).As32(), next)
	MOVL(next, Mem{Base: lane, Disp: laneNext})
	return sums
}

// spreadLow fills a vector with the low 16 bits of a register.
func (s size) spreadLow(r Register) Register {
	if s == zmm {
		return s.spreadInt16(r)
	}
	low := XMM()
	VMOVD(r, low)
	return s.spreadInt16(low)
}
