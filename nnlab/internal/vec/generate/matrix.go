package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// held is a block that stays in registers while the columns of a matrix go by.
func (b block) held(vector func(k int) Register) []Register {
	vectors := make([]Register, b.vectors)
	for k := range vectors {
		vectors[k] = vector(k)
	}
	return vectors
}

// heldFrom holds the block of the slice that starts at base.
func (b block) heldFrom(base Register) []Register {
	return b.held(func(k int) Register { return b.load(b.at(base, k)) })
}

// storeTo is the reverse of heldFrom.
func (b block) storeTo(base Register, vectors []Register) {
	for k, v := range vectors {
		b.store(v, b.at(base, k))
	}
}

// in is vector k of a row that starts at the block's own columns.
func (b block) in(row Register, k int) Mem { return Mem{Base: row, Disp: k * int(b.size)} }

// eachRow steps through n rows of 8-byte elements, of which the first is at row.
func eachRow(n, row, stride Register, body func(i Register)) {
	count(n, func(i Register) {
		body(i)
		LEAQ(element(row, stride), row)
	})
}

// eachColumn gives body the number and the start of every column of a matrix.
func eachColumn(m view, body func(j, column Register)) {
	column := m.start()
	eachRow(m.columns(), column, m.stride(), func(j Register) { body(j, column) })
}

func element(slice, i Register) Mem { return Mem{Base: slice, Index: i, Scale: 8} }

func addTo(sum Mem, term Register) { single.store(single.add(single.load(sum), term), sum) }

// matrixKernels work on matrices of float64.
func matrixKernels() {
	kernel("dot", "(x, y []float64) float64", func(w size) {
		Store(dot(w, length("x"), pointer("x"), pointer("y")), ReturnIndex(0))
	})
	kernel("addMulVec", "(y *float64, m *Matrix, x *float64)", func(w size) {
		y, m, x := argument("y"), matrixAt("m"), argument("x")
		blocks(m.rows(), 8, w, 8, func(b block) {
			sums := b.heldFrom(y)
			eachColumn(m, func(j, column Register) {
				factor := b.spread(element(x, j))
				for k, sum := range sums {
					VFMADD231PD(factor, b.load(b.at(column, k)), sum)
				}
			})
			b.storeTo(y, sums)
		})
	})
	kernel("addMulVecTransposed", "(y []float64, m *Matrix, x []float64)", func(w size) {
		y, x, rows := pointer("y"), pointer("x"), length("x")
		eachColumn(matrixAt("m"), func(j, column Register) { addTo(element(y, j), dot(w, rows, column, x)) })
	})
	kernel("addOuter", "(m *Matrix, scale float64, x, y *float64)", func(w size) {
		m, scale, x, y := matrixAt("m"), w.spread(address("scale")), argument("x"), argument("y")
		blocks(m.rows(), 8, w, 4, func(b block) {
			scaled := b.held(func(k int) Register { return b.mul(scale, b.load(b.at(x, k))) })
			eachColumn(m, func(j, column Register) {
				factor := b.spread(element(y, j))
				for k, v := range scaled {
					sum := b.load(b.at(column, k))
					VFMADD231PD(factor, v, sum)
					b.store(sum, b.at(column, k))
				}
			})
		})
	})
}
