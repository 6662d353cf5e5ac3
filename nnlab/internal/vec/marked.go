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
		for word := range words {
			for k := range len(marks) / words {
				addMarked(sums[k*m.Width:][:m.Width], factor, marks[k*words+word]&mask, m.Numbers[64*word*m.Width:])
			}
		}
	}
}

// strip is the most words of a row that are added up at a time.
const strip = 128

var noRow [strip]uint64

func addMarked[T Sum](sums []T, factor int16, marked uint64, matrix []int16) {
	var room [4 * strip]int16
	for at := 0; at < len(sums) && marked != 0; at += len(room) {
		totals := room[:min(len(room), len(sums)-at)]
		sumRows(wordsOf(totals), marked, wordsOf(matrix[at:]), len(sums)/4)
		AddWhole(sums[at:][:len(totals)], factor, totals)
	}
}

func sumRows(totals []uint64, marked uint64, matrix []uint64, stride int) {
	clear(totals)
	for marked != 0 {
		four := [4][]uint64{noRow[:], noRow[:], noRow[:], noRow[:]}
		for k := 0; k < 4 && marked != 0; k, marked = k+1, marked&(marked-1) {
			four[k] = matrix[bits.TrailingZeros64(marked)*stride:]
		}
		addFour(totals, four[0], four[1], four[2], four[3])
	}
	for i := range totals {
		totals[i] = (totals[i] + signs) ^ signs
	}
}

// Inlined, its loop would run out of registers.
//
//go:noinline
func addFour(totals, a, b, c, d []uint64) {
	const fourSigns = 0x0002000200020000
	a, b, c, d = a[:len(totals)], b[:len(totals)], c[:len(totals)], d[:len(totals)]
	for i := range totals {
		totals[i] += (a[i] ^ signs) + (b[i] ^ signs) + (c[i] ^ signs) + (d[i] ^ signs) - fourSigns
	}
}
