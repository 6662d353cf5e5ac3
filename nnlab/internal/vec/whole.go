package vec

import (
	"unsafe"
)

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
	return Whole{Numbers: Zeros[int16](rows * widthFor(columns)), Rows: rows, Width: widthFor(columns)}
}

// widthFor is the width of a matrix with so many columns.
func widthFor(columns int) int {
	if Padded(columns)%(32*Line) == 0 {
		columns += Line // or else the rows would all compete for the same few places in the cache
	}
	return Padded(columns)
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
		for i, f := 0, T(factor); i < len(sums)-3; i += 4 {
			s, r := (*[4]T)(sums[i:i+4]), (*[4]int16)(row[i:i+4])
			s[0] += f * T(r[0])
			s[1] += f * T(r[1])
			s[2] += f * T(r[2])
			s[3] += f * T(r[3])
		}
	default:
		f := uint64(factor)
		for s, r := wordsOf(sums), wordsOf(row); len(s) >= 4 && len(r) >= 4; s, r = s[4:], r[4:] {
			s[0] = ((s[0] ^ signs) + f*(r[0]^signs) - f*signs) ^ signs
			s[1] = ((s[1] ^ signs) + f*(r[1]^signs) - f*signs) ^ signs
			s[2] = ((s[2] ^ signs) + f*(r[2]^signs) - f*signs) ^ signs
			s[3] = ((s[3] ^ signs) + f*(r[3]^signs) - f*signs) ^ signs
		}
	}
}

func start[T Sum](sums []T) *byte { return (*byte)(unsafe.Pointer(unsafe.SliceData(sums))) }

func isWide[T Sum]() bool { return unsafe.Sizeof(T(0)) == 4 }

// Plain Go takes four int16 at a time as one word. Inverting their signs makes them all
// positive, by adding that same pattern. Such words add up like any other number.
const signs uint64 = 0x8000800080008000

func wordsOf[T Sum](numbers []T) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0)))/8)
}
