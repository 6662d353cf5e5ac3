package vec

import (
	"math"
	"math/bits"
	"unsafe"
)

// AddWhole does sums[i] += factor·row[i].
func AddWhole(sums []int32, factor int16, row []int16) {
	row = row[:len(sums)]
	i, f := 0, int32(factor)
	if vectored(len(sums)) {
		addWhole(sums, f, row)
		i = len(sums) &^ 3
	}
	for ; i < len(sums)-7; i += 8 {
		s, r := (*[8]int32)(sums[i:i+8]), (*[8]int16)(row[i:i+8])
		s[0] += f * int32(r[0])
		s[1] += f * int32(r[1])
		s[2] += f * int32(r[2])
		s[3] += f * int32(r[3])
		s[4] += f * int32(r[4])
		s[5] += f * int32(r[5])
		s[6] += f * int32(r[6])
		s[7] += f * int32(r[7])
	}
	for ; i < len(sums); i++ {
		sums[i] += f * int32(row[i])
	}
}

// AddWholeRows does sums[i] += factor·matrix[row][i] for each of rows. No number
// in the matrix may be larger in size than largest: as many rows as cannot
// overflow are added up in 16 bits first.
func AddWholeRows(sums []int32, factor int16, matrix []int16, rows []int32, largest int) {
	width := len(sums)
	checkRows(rows, len(matrix), width)
	for len(rows) > 0 {
		some := rows
		if len(rows)*largest > math.MaxInt16 {
			some = rows[:math.MaxInt16/largest]
		}
		if rows = rows[len(some):]; vectored(width) {
			addWholeRows(sums, int32(factor), matrix, some)
		} else {
			for at := 0; at+4 <= width; at += strip {
				addStrip(sums[at:min(at+strip, width)], int32(factor), matrix[at:], width, some)
			}
		}
		for at := width &^ 3; at < width; at++ {
			for _, row := range some {
				sums[at] += int32(factor) * int32(matrix[int(row)*width+at])
			}
		}
	}
}

// strip is the most columns that addStrip takes.
const strip = 512

// addStrip adds four numbers at a time as one word. Carries spoil every next
// number in it, so the even ones are also added apart.
func addStrip(sums []int32, factor int32, matrix []int16, stride int, rows []int32) {
	var room [strip / 4]wordSum
	totals := room[:len(sums)/4]
	fours := func(k int) []four {
		if k >= len(rows) {
			return noFours[:]
		}
		return unsafe.Slice((*four)(matrix[int(rows[k])*stride:]), len(totals))
	}
	for k := 0; k < len(rows); k += 4 {
		addWords(totals, fours(k), fours(k+1), fours(k+2), fours(k+3))
	}
	for i, total := range totals {
		s, odds := (*[4]int32)(sums[4*i:]), total.all-total.evens
		s[0] += factor * int32(int16(total.evens))
		s[1] += factor * int32(int16(odds>>16))
		s[2] += factor * int32(int16(total.evens>>32))
		s[3] += factor * int32(int16(odds>>48))
	}
}

type (
	four    [4]int16
	wordSum struct{ all, evens uint64 }
)

var noFours [strip / 4]four

// word compiles to one load.
func (f *four) word() uint64 {
	return uint64(uint16(f[0])) | uint64(uint16(f[1]))<<16 | uint64(uint16(f[2]))<<32 | uint64(uint16(f[3]))<<48
}

func addWords(totals []wordSum, a, b, c, d []four) {
	const even = 0x0000ffff0000ffff
	a, b, c, d = a[:len(totals)], b[:len(totals)], c[:len(totals)], d[:len(totals)]
	for i := range totals {
		p, q, r, s := a[i].word(), b[i].word(), c[i].word(), d[i].word()
		totals[i].all += p + q + r + s
		totals[i].evens += p&even + q&even + r&even + s&even
	}
}

// AddDistances does row[i] += base + factor·(the number of bits in which words[i]
// differs from word).
func AddDistances(row []int16, base, factor int16, word uint64, words []uint64) {
	words = words[:len(row)]
	i := 0
	if vectored(len(row)) {
		addDistances(row, base, factor, word, words)
		i = len(row) &^ 7
	}
	for ; i < len(row); i++ {
		row[i] += base + factor*int16(bits.OnesCount64(words[i]^word))
	}
}
