package vec

import "math/bits"

// A bit matrix W is a flat slice of rows, each as long as the bit vector y. The vector x
// is given as the list of the places where it is 1.

// OrOuter does W[i][j] |= x[i] & y[j].
func OrOuter(matrix []uint64, x []int32, y []uint64) {
	if useAVX2 {
		fit(orIntoRows(matrix, x, y))
		return
	}
	orInto(matrix, x, y)
}

// AddRows does sums[j] += Σ x[i]·W[i][j], for rows of so many words.
func AddRows(sums []int, matrix []uint64, x []int32, words int) {
	for _, i := range x {
		for k, word := range matrix[int(i)*words:][:words] {
			for ; word != 0; word &= word - 1 {
				sums[64*k+bits.TrailingZeros64(word)]++
			}
		}
	}
}

// SumsAtLeast sets y[j] to whether Σ x[i]·W[i][j] ≥ level.
func SumsAtLeast(y, matrix []uint64, x []int32, level int) {
	switch {
	case level != len(x):
		sums := make([]int, 64*len(y))
		AddRows(sums, matrix, x, len(y))
		clear(y)
		for j, sum := range sums {
			if sum >= level {
				y[j/64] |= 1 << (j % 64)
			}
		}
	case useAVX2: // only a column of ones reaches that level, so nothing needs counting
		fit(andOfRows(matrix, x, y))
	default:
		andOf(matrix, x, y)
	}
}

// Most words of a sparse vector are 0, and change nothing.
func orInto(matrix []uint64, rows []int32, words []uint64) {
	for at, word := range words {
		if word == 0 {
			continue
		}
		for _, row := range rows {
			matrix[int(row)*len(words)+at] |= word
		}
	}
}

// Eight words at a time stay in registers from row to row.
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
