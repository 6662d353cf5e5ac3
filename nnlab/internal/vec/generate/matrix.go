package main

import (
	"math"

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

// heldFrom holds the block of the slice that starts at base.
func (b block) heldFrom(base Register) []Register {
	return b.held(func(k int) Register { return b.load(b.at(base, k)) })
}

// in is vector k of a row that starts at the block's own columns.
func (b block) in(row Register, k int) Mem { return Mem{Base: row, Disp: k * int(b.size)} }

// eachRow steps through n rows of 8-byte elements, of which the first is at row.
func eachRow(n, row, stride Register, body func(i Register)) {
	count(n, func(i Register) {
		body(i)
		skip(row, stride)
	})
}

func element(slice, i Register) Mem { return Mem{Base: slice, Index: i, Scale: 8} }

func addTo(sum Mem, term Register) { single.store(single.add(single.load(sum), term), sum) }

// matrixKernels work on matrices of float64.
func matrixKernels() {
	const applying = "(f *Affine, y, x *float64, logistic bool)"
	kernel("apply", applying, func(w size) { affine(w, false, true) })
	kernel("settleAndApply", applying, func(w size) { affine(w, true, true) })
	kernel("applyColumn", "(column *Matrix, y, x *float64, logistic bool)", func(w size) {
		weights, inputs, x := matrixAt("column").start(), matrixAt("column").rows(), argument("x")
		DECQ(inputs)
		sum := sumOfProducts(inputs, w, func(b block, k int) (Register, Register) {
			return b.load(b.at(x, k)), b.load(b.at(weights, k))
		})
		y := argument("y")
		single.finish(w, []Register{single.add(sum, single.load(element(weights, inputs)))}, func(int) Mem { return Mem{Base: y} })
	})
	kernel("settle", "(f *Affine)", func(w size) { affine(w, true, false) })
	kernel("setOuter", "(matrix, x, y []float64)", func(w size) {
		matrix, x, y, width, rows := pointer("matrix"), pointer("x"), pointer("y"), length("y"), length("x")
		blocks(width, 8, w, 4, func(b block) {
			across, row := b.heldFrom(y), offset(matrix, b.i, 8)
			eachRow(rows, row, width, func(i Register) {
				factor := b.spread(element(x, i))
				for k, v := range across {
					b.store(b.mul(v, factor), b.in(row, k))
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
	kernel("addColumns", "(x, y, matrix []float64, stride int)", func(w size) {
		x, y, row, width := pointer("x"), pointer("y"), pointer("matrix"), length("y")
		eachRow(length("x"), row, argument("stride"), func(i Register) {
			addTo(element(x, i), sumOfProducts(width, w, func(b block, k int) (Register, Register) {
				return b.load(b.at(row, k)), b.load(b.at(y, k))
			}))
		})
	})
}

// affine passes once through the table of an Affine, to add the outer product that
// it owes, to apply it, or both. For both it applies the weights as they were, and
// adds (x·owedX)·step at the end, so that little has to wait for the step.
func affine(w size, settles, applies bool) {
	f := Dereference(Param("f"))
	table, slice := view{f.Field("table")}, func(name string) Register { return Load(f.Field(name).Base(), GP64()) }
	var x, owedX Register
	if applies {
		x = argument("x")
	}
	if settles {
		owedX = slice("owedX")
	}
	inputs, stride := table.rows(), table.stride()
	DECQ(inputs)
	blocks(table.columns(), 8, w, 4, func(b block) {
		row, i := offset(table.start(), b.i, 8), counter()
		var steps []Register
		if settles {
			y, rates := slice("owedY"), slice("rates")
			steps = b.held(func(k int) Register { return b.mul(b.load(b.at(y, k)), b.load(b.at(rates, k))) })
		}
		// A narrow block has two sets of sums, since one would have to wait for itself.
		// The last of a set is x·owedX.
		var sums [][]Register
		if applies {
			sums = append(sums, append(b.held(func(int) Register { return b.zero() }), b.zero()))
			if b.vectors == 1 {
				sums = append(sums, []Register{b.zero(), b.zero()})
			}
		}
		visit := func(set int, nowAt, owedAt Mem) {
			var now, owed Register
			if applies {
				now = b.spread(nowAt)
			}
			if settles {
				owed = b.spread(owedAt)
			}
			if applies && settles {
				VFMADD231PD(now, owed, sums[set][b.vectors])
			}
			for k := range b.vectors {
				weights := b.load(b.in(row, k))
				if applies {
					VFMADD231PD(now, weights, sums[set][k])
				}
				if settles {
					VFMADD231PD(owed, steps[k], weights)
					b.store(weights, b.in(row, k))
				}
			}
			skip(row, stride)
		}
		for sets := max(len(sums), 1); sets > 0; sets-- {
			advance(i, inputs, sets, func() {
				for set := range sets {
					visit(set, element(x, i).Offset(8*set), element(owedX, i).Offset(8*set))
				}
			})
		}
		visit(0, constant(math.Float64bits(1)), addressOf(f.Field("biasX")))
		if !applies {
			return
		}
		for _, other := range sums[1:] {
			for k, sum := range sums[0] {
				VADDPD(other[k], sum, sum)
			}
		}
		totals, y := sums[0][:b.vectors], argument("y")
		if settles {
			for k, total := range totals {
				VFMADD231PD(sums[0][b.vectors], steps[k], total)
			}
		}
		b.finish(w, totals, func(k int) Mem { return b.at(y, k) })
	})
}

// finish stores totals, or their logistic if the parameter of that name says so.
func (s size) finish(widest size, totals []Register, at func(k int) Mem) {
	plain, done := newLabel("plain"), newLabel("finished")
	CMPB(address("logistic"), Imm(0))
	JEQ(plain)
	var e exponential
	if len(totals) > 1 && widest == zmm {
		e = s.exponential(12)
	}
	for k, total := range totals {
		s.store(e.logistic(s, total), at(k))
	}
	JMP(done)
	Label(string(plain))
	for k, total := range totals {
		s.store(total, at(k))
	}
	Label(string(done))
}
