package vec

import "unsafe"

// Sum is what whole numbers are added up in. Its user sees to it that it does not overflow.
type Sum interface{ int16 | int32 }

// Line is the numbers in a line of the processor's cache. The functions for whole
// numbers take only whole lines, so they have no ragged ends to deal with.
const Line = 32

// Padded rounds a length up to whole lines.
func Padded(length int) int { return (length + Line - 1) / Line * Line }

// Whole is a matrix of whole numbers. Its rows are padded with zeros.
type Whole struct {
	Numbers []int16
	Rows    int
	Width   int // with the padding
	Largest int // no number is larger in size
}

// NewWhole returns a matrix of zeros.
func NewWhole(rows, columns int) Whole {
	width := Padded(columns)
	if width%(32*Line) == 0 {
		width += Line // or else the rows would all compete for the same few places in the cache
	}
	return Whole{Numbers: Zeros[int16](rows * width), Rows: rows, Width: width}
}

// Row returns a row, with its padding.
func (m *Whole) Row(i int) []int16 { return m.Numbers[i*m.Width:][:m.Width] }

// AddWhole does sums[i] += factor·row[i].
func AddWhole[T Sum](sums []T, factor int16, row []int16) {
	row = row[:len(sums)]
	switch {
	case useAVX2:
		addWhole(start(sums), isWide[T](), factor, row)
	case isWide[T]():
		addToWide(unsafe.Slice((*int32)(unsafe.Pointer(start(sums))), len(sums)), int32(factor), row)
	default:
		addToNarrow(linesOf(sums), uint64(factor), linesOf(row))
	}
}

func addToWide(sums []int32, factor int32, row []int16) {
	for i := 0; i < len(sums)-7; i += 8 {
		s, r := (*[8]int32)(sums[i:i+8]), (*[8]int16)(row[i:i+8])
		s[0] += factor * int32(r[0])
		s[1] += factor * int32(r[1])
		s[2] += factor * int32(r[2])
		s[3] += factor * int32(r[3])
		s[4] += factor * int32(r[4])
		s[5] += factor * int32(r[5])
		s[6] += factor * int32(r[6])
		s[7] += factor * int32(r[7])
	}
}

func addToNarrow(sums []packed, factor uint64, row []packed) {
	row = row[:len(sums)]
	excess := factor * signs
	add := func(s, r uint64) uint64 { return ((s ^ signs) + factor*(r^signs) - excess) ^ signs }
	for i := range sums {
		s, r := &sums[i], &row[i]
		s[0] = add(s[0], r[0])
		s[1] = add(s[1], r[1])
		s[2] = add(s[2], r[2])
		s[3] = add(s[3], r[3])
		s[4] = add(s[4], r[4])
		s[5] = add(s[5], r[5])
		s[6] = add(s[6], r[6])
		s[7] = add(s[7], r[7])
	}
}

func start[T Sum](sums []T) *byte { return (*byte)(unsafe.Pointer(unsafe.SliceData(sums))) }

func isWide[T Sum]() bool { return unsafe.Sizeof(T(0)) == 4 }

// Plain Go takes four int16 at a time as one word. Inverting their signs makes them all
// positive, by adding that same pattern. Such words add up like any other number.
const signs uint64 = 0x8000800080008000

// packed is a [Line] of int16, as such words.
type packed [Line / 4]uint64

func linesOf[T Sum](numbers []T) []packed {
	return unsafe.Slice((*packed)(unsafe.Pointer(start(numbers))), len(numbers)/Line)
}
