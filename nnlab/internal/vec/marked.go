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
	rows := len(m.Numbers) / m.Stride
	words := (rows + 63) / 64
	sums, marks = sums[:len(marks)/words*m.Width], marks[:max(1, len(marks)/words)*words]
	for last := words - 1; last < len(marks) && rows%64 > 0; last += words {
		if marks[last]>>(rows%64) != 0 {
			panic("vec: row out of range")
		}
	}
	// Rows are added up in 16 bits first, as many at a time as cannot overflow.
	some := 64
	if isWide[T]() && 64*m.Largest > math.MaxInt16 {
		some = math.MaxInt16 / m.Largest
	}
	for mask := uint64(1)<<some - 1; mask != 0; mask <<= some {
		if useAVX2 {
			addMarkedRows(start(sums), isWide[T](), factor, marks, words, mask, m.Numbers, m.Width, m.Stride)
			continue
		}
		for word := range words {
			for k := range len(marks) / words {
				if marked := marks[k*words+word] & mask; marked != 0 {
					addStrips(sums[k*m.Width:][:m.Width], T(factor), marked, wordsOf(m.Numbers[64*word*m.Stride:]), m.Stride/4)
				}
			}
		}
	}
}

// strip is the most words of a row that are added up at a time.
const strip = 64

type wordSum struct{ all, evens uint64 }

var noRow [strip]uint64

func addStrips[T Sum](sums []T, factor T, marked uint64, matrix []uint64, stride int) {
	for ; len(sums) > 0; matrix = matrix[strip:] {
		var room [strip]wordSum
		totals, left := room[:min(strip, len(sums)/4)], marked
		next := func() []uint64 {
			if left == 0 {
				return noRow[:]
			}
			row := bits.TrailingZeros64(left)
			left &= left - 1
			return matrix[row*stride:]
		}
		for left != 0 {
			addWords(totals, next(), next(), next(), next())
		}
		for i, total := range totals {
			s, odds := (*[4]T)(sums[4*i:]), total.all-total.evens
			s[0] += factor * T(int16(total.evens))
			s[1] += factor * T(int16(odds>>16))
			s[2] += factor * T(int16(total.evens>>32))
			s[3] += factor * T(int16(odds>>48))
		}
		if sums = sums[4*len(totals):]; len(sums) == 0 {
			return
		}
	}
}

func addWords(totals []wordSum, a, b, c, d []uint64) {
	a, b, c, d = a[:len(totals)], b[:len(totals)], c[:len(totals)], d[:len(totals)]
	for i := range totals {
		p, q, r, s := a[i], b[i], c[i], d[i]
		totals[i].all += p + q + r + s
		totals[i].evens += p&evens + q&evens + r&evens + s&evens
	}
}
