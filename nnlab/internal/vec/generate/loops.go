package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprint(name, labels))
}

func counter() Register {
	i := GP64()
	XORQ(i, i)
	return i
}

func offset(base, index Register, scale uint8) Register {
	sum := GP64()
	LEAQ(Mem{Base: base, Index: index, Scale: scale}, sum)
	return sum
}

// advance runs body and adds step to i, for as long as a whole step fits below n.
func advance(i, n Register, step int, body func()) {
	top, done, last := newLabel("loop"), newLabel("done"), GP64()
	LEAQ(Mem{Base: n, Disp: -step}, last)
	CMPQ(i, last)
	JGT(done)
	Label(string(top))
	body()
	ADDQ(U32(step), i)
	CMPQ(i, last)
	JLE(top)
	Label(string(done))
}

func count(n Register, body func(i Register)) {
	i := counter()
	advance(i, n, 1, func() { body(i) })
}

// A block is some vectors side by side, from element i of a slice.
type block struct {
	size
	vectors int
	element int // its bytes
	i       Register
}

// at is vector k of the block, in the slice that starts at base.
func (b block) at(base Register, k int) Mem {
	return Mem{Base: base, Index: b.i, Scale: uint8(b.element), Disp: k * int(b.size)}
}

// blocks covers n elements: with up to most of the widest vectors at a time, and
// then with ever smaller ones, down to 8 bytes.
func blocks(n Register, element int, widest size, most int, body func(block)) {
	done, few, b := newLabel("covered"), newLabel("few"), block{widest, most, element, counter()}
	if most > 1 {
		CMPQ(n, I32(2*int(widest)/element))
		JLT(few)
	}
	for b.size >= single {
		if most > 1 && b.vectors == 1 && b.size == widest {
			Label(string(few))
		}
		advance(b.i, n, b.vectors*int(b.size)/element, func() { body(b) })
		if b.vectors > 1 {
			b.vectors /= 2
			continue
		}
		b.size /= 2
		if b.size >= single {
			CMPQ(b.i, n)
			JEQ(done)
		}
	}
	Label(string(done))
}

// A lane is one vector's worth of each of some slices of float64.
type lane struct{ block }

func (l lane) get(slice Register) Register    { return l.load(l.at(slice, 0)) }
func (l lane) put(slice Register, v Register) { l.store(v, l.at(slice, 0)) }

func each(n Register, widest size, body func(lane)) {
	blocks(n, 8, widest, 1, func(b block) { body(lane{b}) })
}

// dot returns Σ x·y over n elements, in the low end of a register.
func dot(widest size, n, x, y Register) Register {
	b, sum, other := block{widest, 2, 8, counter()}, widest.zero(), widest.zero()
	done := newLabel("summed")
	addTo := func(sum Register, k int) { VFMADD231PD(b.load(b.at(x, k)), b.load(b.at(y, k)), sum) }
	advance(b.i, n, 2*int(widest)/8, func() { addTo(sum, 0); addTo(other, 1) })
	sum = widest.add(sum, other)
	for b.size > xmm {
		advance(b.i, n, int(b.size)/8, func() { addTo(sum, 0) })
		low, high := b.halves(sum)
		b.size /= 2
		sum = b.add(low, high)
	}
	CMPQ(b.i, n)
	JEQ(done)
	b.size = single
	advance(b.i, n, 1, func() { addTo(sum, 0) })
	Label(string(done))
	return xmm.add(sum, xmm.apply(VUNPCKHPD, sum, sum))
}
