package vec

import (
	"math"
	"math/bits"
)

// AddMarkedRows adds factor times some rows of m to each row of sums. Marks has a
// set of rows for each: row i is bit i%64 of word i/64.
//
// All the sums take in the same few rows before the next, so that the matrix is
// fetched once, and not once for each.
func AddMarkedRows[T Sum](sums []T, factor int16, marks []uint64, m *Whole) {
	words := (m.Rows + 63) / 64
	sums, marks = sums[:len(marks)/words*m.Width], marks[:max(1, len(marks)/words)*words]
	for last := words - 1; last < len(marks) && m.Rows%64 > 0; last += words {
		if marks[last]>>(m.Rows%64) != 0 {
			panic("vec: row out of range")
		}
	}
	// Rows are added up in 16 bits first, as many at a time as cannot overflow.
	some := 64
	if 64*m.Largest > math.MaxInt16 {
		some = math.MaxInt16 / m.Largest
	}
	for mask := uint64(1)<<some - 1; mask != 0; mask <<= some {
		if useAVX2 {
			addMarkedRows(start(sums), isWide[T](), factor, marks, words, mask, m.Numbers, m.Width)
			continue
		}
		const cached = 16 // lines of each of the sums
		for first := 0; first < m.Width/Line; first += cached {
			addMarked(sums, factor, marks, mask, m, first, min(first+cached, m.Width/Line))
		}
	}
}

// addMarked does the lines from first up to last, in blocks of 64 rows and one line.
func addMarked[T Sum](sums []T, factor int16, marks []uint64, mask uint64, m *Whole, first, last int) {
	const worthATable = 12
	words, stride := (m.Rows+63)/64, m.Width/Line
	sets, matrix := len(marks)/words, linesOf(m.Numbers)
	var table *subsetSums
	if sets >= worthATable {
		table = new(subsetSums)
	}
	var total [Line]int16
	for word := range words {
		for column := first; column < last; column++ {
			block := matrix[64*word*stride+column:]
			if table != nil {
				table.fill(block, stride)
			}
			for k := range sets {
				switch marked := marks[k*words+word] & mask; {
				case marked == 0:
					continue
				case table != nil:
					table.sum(&linesOf(total[:])[0], marked)
				default:
					sumMarked(&linesOf(total[:])[0], marked, block, stride)
				}
				AddWhole(sums[k*m.Width+column*Line:][:Line], factor, total[:])
			}
		}
	}
}

func sumMarked(total *packed, marked uint64, block []packed, stride int) {
	zero := signs * uint64(1-bits.OnesCount64(marked))
	a, b, c, d, e, f, g, h := zero, zero, zero, zero, zero, zero, zero, zero
	for ; marked != 0; marked &= marked - 1 {
		r := &block[bits.TrailingZeros64(marked)*stride]
		a, b, c, d = a+(r[0]^signs), b+(r[1]^signs), c+(r[2]^signs), d+(r[3]^signs)
		e, f, g, h = e+(r[4]^signs), f+(r[5]^signs), g+(r[6]^signs), h+(r[7]^signs)
	}
	*total = packed{a ^ signs, b ^ signs, c ^ signs, d ^ signs, e ^ signs, f ^ signs, g ^ signs, h ^ signs}
}

// subsetSums holds, for every four rows of a block, the sum of each of their 16 subsets.
// Any sum of its rows is then one of 16 entries: the method of the four Russians.
type subsetSums [16][16]packed

func (t *subsetSums) fill(block []packed, stride int) {
	for row := 0; row < 64 && row*stride < len(block); row++ {
		r, subsets, bit := &block[row*stride], &t[row/4], 1<<(row%4)
		a, b, c, d := (r[0]^signs)-signs, (r[1]^signs)-signs, (r[2]^signs)-signs, (r[3]^signs)-signs
		e, f, g, h := (r[4]^signs)-signs, (r[5]^signs)-signs, (r[6]^signs)-signs, (r[7]^signs)-signs
		for subset := range bit {
			without, with := &subsets[subset], &subsets[subset+bit]
			with[0], with[1], with[2], with[3] = without[0]+a, without[1]+b, without[2]+c, without[3]+d
			with[4], with[5], with[6], with[7] = without[4]+e, without[5]+f, without[6]+g, without[7]+h
		}
	}
}

func (t *subsetSums) sum(total *packed, marked uint64) {
	a, b, c, d, e, f, g, h := signs, signs, signs, signs, signs, signs, signs, signs
	for four := range t {
		r := &t[four][marked&15]
		a, b, c, d, e, f, g, h = a+r[0], b+r[1], c+r[2], d+r[3], e+r[4], f+r[5], g+r[6], h+r[7]
		marked >>= 4
	}
	*total = packed{a ^ signs, b ^ signs, c ^ signs, d ^ signs, e ^ signs, f ^ signs, g ^ signs, h ^ signs}
}
