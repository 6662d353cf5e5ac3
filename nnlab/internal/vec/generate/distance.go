package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// distanceKernels work on points that are the columns of a matrix.
func distanceKernels() {
	kernel("addSquaredDistances", "(distances, points, targets *Matrix)", func(w size) {
		tiles(w, "distances", "points", "targets", true, func(s size, sum, point, target Register) {
			gap := s.sub(point, target)
			VFMADD231PD(gap, gap, sum)
		})
	})
	kernel("pull", "(points, shares, targets *Matrix)", func(w size) {
		tiles(w, "points", "shares", "targets", false, func(s size, point, share, target Register) {
			VFMADD231PD(s.sub(target, point), share, point)
		})
	})
	kernel("followPull", "(distances *Matrix, shares, fromPoints, fromTargets []float64)", func(w size) {
		distances, shares, fromPoints, fromTargets, one := matrixAt("distances"), pointer("shares"), pointer("fromPoints"), pointer("fromTargets"), w.constant(1)
		blocks(distances.columns(), 8, w, 2, func(b block) {
			share := b.heldFrom(shares)
			left := b.held(func(k int) Register { return b.mul(b.sub(one, share[k]), b.load(b.at(fromPoints, k))) })
			row := offset(distances.start(), b.i, 8)
			eachRow(distances.rows(), row, distances.stride(), func(i Register) {
				apart := b.spread(element(fromTargets, i))
				for k := range share {
					distance := b.load(b.in(row, k))
					VFMADD231PD(b.sub(b.sub(apart, left[k]), distance), share[k], distance)
					b.store(distance, b.in(row, k))
				}
			})
		})
	})
	kernel("indexOfLeast", "(x []float64) int", func(w size) {
		x, n, b := pointer("x"), length("x"), block{w, 4, 8, counter()}
		held := b.held(func(int) Register { return b.constant(math.Inf(1)) })
		advance(b.i, n, len(held)*int(w)/8, func() {
			for k, v := range held {
				VMINPD(v, b.load(b.at(x, k)), v)
			}
		})
		advance(b.i, n, int(w)/8, func() { VMINPD(held[0], b.load(b.at(x, 0)), held[0]) })
		least := w.fold(VMINPD, w.apply(VMINPD, w.apply(VMINPD, held[0], held[1]), w.apply(VMINPD, held[2], held[3])))
		least = xmm.apply(VMINPD, least, xmm.apply(VUNPCKHPD, least, least))
		advance(b.i, n, 1, func() { VMINPD(least, single.load(b.at(x, 0)), least) })

		level, index, found := w.fresh(), copyOf(n), newLabel("found")
		VBROADCASTSD(least, level)
		each(n, w, func(l lane) {
			eachBit(l.atLeast(l.of(level), l.get(x)), func(bit GPVirtual) {
				LEAQ(Mem{Base: l.i, Index: bit, Scale: 1}, index)
				JMP(found)
			})
		})
		Label(string(found))
		Store(index, ReturnIndex(0))
	})
}

// tiles has the loops of a matrix product: for each k in turn, it lets update change
// result[i][j] by vectors[k][j] and numbers[i][k], or numbers[k][i] if that is
// transposed. A tile of the result stays in registers meanwhile.
func tiles(w size, result, vectors, numbers string, transposed bool, update func(s size, result, vector, number Register)) {
	blocks(matrixAt(result).columns(), 8, w, int(w)/16, func(b block) {
		i, corner := counter(), offset(matrixAt(result).start(), b.i, 8)
		for _, height := range []int{4, 1} {
			advance(i, matrixAt(result).rows(), height, func() {
				tile, row, stride := make([][]Register, height), copyOf(corner), matrixAt(result).stride()
				for r := range tile {
					tile[r] = b.held(func(k int) Register { return b.load(b.in(row, k)) })
					skip(row, stride)
				}
				number, next := numbersOf(matrixAt(numbers), i, height, transposed)
				row, stride = offset(matrixAt(vectors).start(), b.i, 8), matrixAt(vectors).stride()
				repeat(matrixAt(vectors).rows(), func() {
					vector := b.held(func(k int) Register { return b.load(b.in(row, k)) })
					for r := range tile {
						spread := b.spread(number[r])
						for k := range vector {
							update(b.size, tile[r][k], vector[k], spread)
						}
					}
					skip(row, stride)
					next()
				})
				stride = matrixAt(result).stride()
				for r := range tile {
					for k, v := range tile[r] {
						b.store(v, b.in(corner, k))
					}
					skip(corner, stride)
				}
			})
		}
	})
}

// numbersOf gives the first number of each of up to 4 rows from row i, and a step to their next.
func numbersOf(m view, i Register, height int, transposed bool) (numbers []Mem, next func()) {
	first, stride := m.start(), m.stride()
	if transposed {
		skip(first, i)
		for r := range height {
			numbers = append(numbers, Mem{Base: first, Disp: 8 * r})
		}
		return numbers, func() { skip(first, stride) }
	}
	before := copyOf(i)
	IMULQ(stride, before)
	skip(first, before)
	third := offset(offset(first, stride, 8), stride, 8)
	return []Mem{{Base: first}, element(first, stride), {Base: third}, element(third, stride)}, func() {
		ADDQ(Imm(8), first)
		ADDQ(Imm(8), third)
	}
}
