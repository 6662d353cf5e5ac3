package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// size is the bytes in a vector. Its methods emit an instruction and return the
// register with the result. They take the low end of operands that are wider.
type size int

const (
	single size = 8 << iota // the low half of an XMM register
	xmm
	ymm
	zmm
)

func (s size) of(r Register) Register {
	switch v := r.(Vec); s {
	case zmm:
		return v.AsZ()
	case ymm:
		return v.AsY()
	default:
		return v.AsX()
	}
}

func (s size) fresh() Register { return s.of(ZMM()) }

func (s size) zero() Register {
	r := s.fresh()
	VXORPD(r, r, r)
	return r
}

func (s size) load(from Mem) Register {
	r := s.fresh()
	s.move(from, r)
	return r
}

func (s size) store(r Register, to Mem) { s.move(s.of(r), to) }

func (s size) move(from, to Op) {
	if s == single {
		VMOVSD(from, to)
	} else {
		VMOVUPD(from, to)
	}
}

// spread fills a vector with the 8 bytes at an address.
func (s size) spread(from Mem) Register {
	r := s.fresh()
	if s <= xmm {
		VMOVDDUP(from, r)
	} else {
		VBROADCASTSD(from, r)
	}
	return r
}

var constants = map[uint64]Mem{}

func constant(word uint64) Mem {
	if _, known := constants[word]; !known {
		constants[word] = ConstData(fmt.Sprintf("x%016x", word), U64(word))
	}
	return constants[word]
}

func (s size) bits(word uint64) Register { return s.spread(constant(word)) }

func (s size) constant(v float64) Register { return s.bits(math.Float64bits(v)) }

// apply returns a ∘ b.
func (s size) apply(instruction func(...Op), a, b Register) Register {
	r := s.fresh()
	instruction(s.of(b), s.of(a), r)
	return r
}

func (s size) shift(instruction func(...Op), v Register, bits uint64) Register {
	r := s.fresh()
	instruction(Imm(bits), s.of(v), r)
	return r
}

func (s size) add(a, b Register) Register { return s.apply(VADDPD, a, b) }
func (s size) sub(a, b Register) Register { return s.apply(VSUBPD, a, b) }
func (s size) mul(a, b Register) Register { return s.apply(VMULPD, a, b) }
func (s size) div(a, b Register) Register { return s.apply(VDIVPD, a, b) }

// mulAdd returns a·b + c.
func (s size) mulAdd(a, b, c Register) Register {
	r := s.fresh()
	VMOVAPD(s.of(c), r)
	VFMADD231PD(s.of(a), s.of(b), r)
	return r
}

func (s size) halves(r Register) (low, high Register) {
	high = (s / 2).fresh()
	if s == zmm {
		VEXTRACTF64X4(Imm(1), s.of(r), high)
	} else {
		VEXTRACTF128(Imm(1), s.of(r), high)
	}
	return (s / 2).of(r), high
}

// fold applies an instruction to the halves of a vector, until 16 bytes are left.
func (s size) fold(instruction func(...Op), r Register) Register {
	for ; s > xmm; s /= 2 {
		low, high := s.halves(r)
		r = (s / 2).apply(instruction, low, high)
	}
	return r
}
