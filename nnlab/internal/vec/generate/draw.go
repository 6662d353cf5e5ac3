package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// drawKernel runs a SplitMix64 stream, a step further in each word of a vector.
// It leaves the last len(draws)%4.
func drawKernel() {
	const golden = 0x9e3779b97f4a7c15
	steps := GLOBL("goldenSteps", RODATA|NOPTR)
	for i := range uint64(8) {
		DATA(8*int(i), U64((i+1)*golden))
	}
	kernel("drawBelow", "(draws, bounds []int32, stream uint64)", func(w size) {
		draws, bounds, i := pointer("draws"), pointer("bounds"), counter()
		states := w.apply(VPADDQ, w.spread(address("stream")), w.load(steps))
		for s := w; s >= ymm; s /= 2 {
			step, first, second := s.bits(uint64(s)/8*golden), s.multiplier(0xbf58476d1ce4e5b9), s.multiplier(0x94d049bb133111eb)
			advance(i, length("draws"), int(s)/8, func() {
				z, bound := s.xorShifted(second(s.xorShifted(first(s.xorShifted(s.of(states), 30)), 27)), 31), s.fresh()
				VPMOVZXDQ(Mem{Base: bounds, Index: i, Scale: 4}, bound)
				z = s.apply(VPADDQ, s.shift(VPSRLQ, s.apply(VPMULUDQ, z, bound), 32), s.apply(VPMULUDQ, s.shift(VPSRLQ, z, 32), bound))
				s.storeHighHalves(z, Mem{Base: draws, Index: i, Scale: 4})
				VPADDQ(step, s.of(states), s.of(states))
			})
		}
	})
}

func (s size) xorShifted(words Register, bits uint64) Register {
	return s.apply(VXORPD, words, s.shift(VPSRLQ, words, bits))
}

// multiplier returns a function that multiplies words by a constant. AVX2 does that by halves.
func (s size) multiplier(factor uint64) func(Register) Register {
	low := s.bits(factor)
	if s == zmm {
		return func(words Register) Register { return s.apply(VPMULLQ, words, low) }
	}
	high := s.bits(factor >> 32)
	return func(words Register) Register {
		crossed := s.apply(VPADDQ, s.apply(VPMULUDQ, words, high), s.apply(VPMULUDQ, s.shift(VPSRLQ, words, 32), low))
		VPSLLQ(Imm(32), crossed, crossed)
		return s.apply(VPADDQ, s.apply(VPMULUDQ, words, low), crossed)
	}
}

func (s size) storeHighHalves(words Register, to Mem) {
	if s == zmm {
		VPMOVQD(s.shift(VPSRLQ, words, 32), to)
		return
	}
	low, high := s.halves(words)
	VSHUFPS(Imm(0b11_01_11_01), high, low, high)
	xmm.store(high, to)
}
