package vec

import (
	"math"
	"math/bits"
)

// AddWhole does sums[i] += factor·row[i].
func AddWhole(sums []int32, factor int16, row []int16) {
	row = row[:len(sums)]
	i, f := 0, int32(factor)
	if vectored(len(sums)) {
		addWhole(sums, f, row)
		i = len(sums) &^ 3
	}
	for ; i+4 <= len(sums); i += 4 {
		s, r := sums[i:i+4:i+4], row[i:i+4:i+4]
		s[0] += f * int32(r[0])
		s[1] += f * int32(r[1])
		s[2] += f * int32(r[2])
		s[3] += f * int32(r[3])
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
		some, at := rows, 0
		if len(rows)*largest > math.MaxInt16 {
			some = rows[:math.MaxInt16/largest]
		}
		if vectored(width) {
			addWholeRows(sums, int32(factor), matrix, some)
			at = width &^ 3
		}
		for ; at+8 <= width; at += 8 {
			addEightColumns(sums[at:], int32(factor), matrix[at:], width, some)
		}
		for ; at < width; at++ {
			for _, row := range some {
				sums[at] += int32(factor) * int32(matrix[int(row)*width+at])
			}
		}
		rows = rows[len(some):]
	}
}

// addEightColumns adds four numbers at a time as one word. Carries spoil every
// next number in it, so the even ones are also added apart.
func addEightColumns(sums []int32, factor int32, matrix []int16, stride int, rows []int32) {
	const even = 0x0000ffff0000ffff
	var a, b, evenA, evenB uint64
	for _, row := range rows {
		start := int(row) * stride
		m := matrix[start : start+8 : start+8]
		first, second := packed(m[:4]), packed(m[4:])
		a, b, evenA, evenB = a+first, b+second, evenA+first&even, evenB+second&even
	}
	unpack := func(s []int32, evens, odds uint64) {
		s[0] += factor * int32(int16(evens))
		s[1] += factor * int32(int16(odds>>16))
		s[2] += factor * int32(int16(evens>>32))
		s[3] += factor * int32(int16(odds>>48))
	}
	unpack(sums[:4], evenA, a-evenA)
	unpack(sums[4:8], evenB, b-evenB)
}

// packed compiles to one load.
func packed(m []int16) uint64 {
	return uint64(uint16(m[0])) | uint64(uint16(m[1]))<<16 | uint64(uint16(m[2]))<<32 | uint64(uint16(m[3]))<<48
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
