package vec

import "math/bits"

// A bit matrix is a flat slice of rows of so many words. The first two functions
// take several sets of bits of that width, and as many equally long lists of rows.

// OrIntoRows does matrix[row] |= set for each set and each row in its list.
func OrIntoRows(matrix []uint64, width int, lists []int32, sets []uint64) {
	withRows(matrix, width, lists, sets, orIntoRows, orInto)
}

// AndOfRows makes each set the AND of the rows in its list: all ones if there are none.
func AndOfRows(sets, matrix []uint64, width int, lists []int32) {
	withRows(matrix, width, lists, sets, andOfRows, andOf)
}

func withRows(matrix []uint64, width int, lists []int32, sets []uint64,
	kernel func([]uint64, []int32, int, []uint64, int) bool, plain func([]uint64, []int32, []uint64)) {
	count := len(sets) / width
	each := len(lists) / count
	if useAVX2 {
		if !kernel(matrix[:len(matrix)/width*width], lists, each, sets[:count*width], width) {
			panic("vec: row out of range")
		}
		return
	}
	for k := range count {
		plain(matrix, lists[k*each:][:each], sets[k*width:][:width])
	}
}

// Eight words at a time stay in registers from row to row.
func orInto(matrix []uint64, rows []int32, words []uint64) {
	width, at := len(words), 0
	for ; at+8 <= width; at += 8 {
		w := (*[8]uint64)(words[at:])
		for _, row := range rows {
			start := int(row)*width + at
			m := (*[8]uint64)(matrix[start : start+8 : start+8])
			m[0] |= w[0]
			m[1] |= w[1]
			m[2] |= w[2]
			m[3] |= w[3]
			m[4] |= w[4]
			m[5] |= w[5]
			m[6] |= w[6]
			m[7] |= w[7]
		}
	}
	for ; at < width; at++ {
		for _, row := range rows {
			matrix[int(row)*width+at] |= words[at]
		}
	}
}

func andOf(matrix []uint64, rows []int32, words []uint64) {
	const ones = ^uint64(0)
	width, at := len(words), 0
	for ; at+8 <= width; at += 8 {
		a, b, c, d, e, f, g, h := ones, ones, ones, ones, ones, ones, ones, ones
		for _, row := range rows {
			start := int(row)*width + at
			m := (*[8]uint64)(matrix[start : start+8 : start+8])
			a, b, c, d, e, f, g, h = a&m[0], b&m[1], c&m[2], d&m[3], e&m[4], f&m[5], g&m[6], h&m[7]
		}
		w := (*[8]uint64)(words[at:])
		w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = a, b, c, d, e, f, g, h
	}
	for ; at < width; at++ {
		word := ones
		for _, row := range rows {
			word &= matrix[int(row)*width+at]
		}
		words[at] = word
	}
}

// CountOnes counts the bits that are 1.
func CountOnes(words []uint64) (count int) {
	if useAVX2 && len(words) >= 8 {
		var counts [8]uint64
		countOnes(&counts, words)
		for _, some := range counts {
			count += int(some)
		}
		words = words[len(words)&^7:]
	}
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}

// DifferentBits counts the bits in which x differs from the start of y.
func DifferentBits(x, y []uint64) (count int) {
	y = y[:len(x)]
	for i, word := range x {
		count += bits.OnesCount64(word ^ y[i])
	}
	return count
}
