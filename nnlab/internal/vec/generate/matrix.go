package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// held is a block that stays in registers while the rows of a matrix go by.
func (b block) held(vector func(k int) Register) []Register {
	vectors := make([]Register, b.vectors)
	for k := range vectors {
		vectors[k] = vector(k)
	}
	return vectors
}

// in is vector k of a row that starts at the block's own columns.
func (b block) in(row Register, k int) Mem { return Mem{Base: row, Disp: k * int(b.size)} }

// eachRow steps through n rows of 8-byte elements, of which the first is at row.
func eachRow(n, row, stride Register, body func(i Register)) {
	count(n, func(i Register) {
		body(i)
		LEAQ(Mem{Base: row, Index: stride, Scale: 8}, row)
	})
}

func element(slice, i Register) Mem { return Mem{Base: slice, Index: i, Scale: 8} }

func addTo(sum Mem, term Register) { single.store(single.add(single.load(sum), term), sum) }

// matrixKernels work on matrices of float64.
func matrixKernels() {
	kernel("addRows", "(y, start, x, matrix []float64)", func(w size) {
		y, start, x, matrix, width, rows := pointer("y"), pointer("start"), pointer("x"), pointer("matrix"), length("y"), length("x")
		blocks(width, 8, w, 8, func(b block) {
			sums, row := b.held(func(k int) Register { return b.load(b.at(start, k)) }), offset(matrix, b.i, 8)
			addRow := func(sums []Register, factor Mem) {
				spread := b.spread(factor)
				for k, sum := range sums {
					VFMADD231PD(b.load(b.in(row, k)), spread, sum)
				}
				LEAQ(element(row, width), row)
			}
			i := counter()
			if b.vectors == 1 { // one sum would have to wait for itself
				second, third := []Register{b.zero()}, []Register{b.zero()}
				advance(i, rows, 3, func() {
					for k, set := range [][]Register{sums, second, third} {
						addRow(set, element(x, i).Offset(8*k))
					}
				})
				VADDPD(b.add(second[0], third[0]), sums[0], sums[0])
			}
			advance(i, rows, 1, func() { addRow(sums, element(x, i)) })
			for k, sum := range sums {
				b.store(sum, b.at(y, k))
			}
		})
	})
	kernel("addOuter", "(matrix []float64, scale float64, x, y []float64)", func(w size) {
		matrix, scale, x, y, width, rows := pointer("matrix"), w.spread(address("scale")), pointer("x"), pointer("y"), length("y"), length("x")
		blocks(width, 8, w, 8, func(b block) {
			scaled, row := b.held(func(k int) Register { return b.mul(scale, b.load(b.at(y, k))) }), offset(matrix, b.i, 8)
			eachRow(rows, row, width, func(i Register) {
				factor := b.spread(element(x, i))
				for k, v := range scaled {
					weights := b.load(b.in(row, k))
					VFMADD231PD(v, factor, weights)
					b.store(weights, b.in(row, k))
				}
			})
		})
	})
	kernel("dot", "(x, y []float64) float64", func(w size) {
		x, y := pointer("x"), pointer("y")
		Store(sumOfProducts(length("x"), w, func(b block, k int) (Register, Register) {
			return b.load(b.at(x, k)), b.load(b.at(y, k))
		}), ReturnIndex(0))
	})
	kernel("addColumns", "(x, y, matrix []float64)", func(w size) {
		x, y, row, width := pointer("x"), pointer("y"), pointer("matrix"), length("y")
		eachRow(length("x"), row, width, func(i Register) {
			addTo(element(x, i), sumOfProducts(width, w, func(b block, k int) (Register, Register) {
				return b.load(b.at(row, k)), b.load(b.at(y, k))
			}))
		})
	})
}
