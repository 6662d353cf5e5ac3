package vec

import "math/bits"

// MaxOuters is the most vectors in an [OuterSum].
const MaxOuters = 512

// An OuterSum is a sum of outer products of bit vectors with themselves: its element
// i, j is Σ product(x[i], x[j]) over the vectors x. That must fit in an int16.
//
// Any product of two bits is a + b·x[i] + c·x[j] + d·x[i]·x[j], so the sum follows from
// three counts: of the vectors that have bit i, that have bit j, and that have both.
type OuterSum struct {
	length   int
	sets     []uint64 // for each i, the vectors that have that bit: the first word of every set, then the second, …
	byI, byJ []int16  // Σ a + b·x[i], and Σ c·x[j]
	byBoth   int16    // d
}

// NewOuterSum takes vectors of so many bits, 64 to a word.
func NewOuterSum(vectors [][]uint64, length int, product func(xi, xj bool) int) *OuterSum {
	a := product(false, false)
	b, c := product(true, false)-a, product(false, true)-a
	o := &OuterSum{
		length: length, sets: transposed(vectors, length),
		byI: make([]int16, length), byJ: make([]int16, length), byBoth: int16(product(true, true) - a - b - c),
	}
	for i := range length {
		count := 0
		for at := i; at < len(o.sets); at += length {
			count += bits.OnesCount64(o.sets[at])
		}
		o.byI[i], o.byJ[i] = int16(a*len(vectors)+b*count), int16(c*count)
	}
	return o
}

// Column fills in part of column j, from row first on.
func (o *OuterSum) Column(part []int16, first, j int) {
	own := make([]uint64, 0, MaxOuters/64)
	for at := j; at < len(o.sets); at += o.length {
		own = append(own, o.sets[at])
	}
	copy(part, o.byI[first:][:len(part)])
	addCommonOnes(part, o.byJ[j], o.byBoth, own, o.sets[first:], o.length)
}

// addCommonOnes does sums[i] += base + factor·(the number of ones that set i has in
// common with own). Word k of set i is at sets[k·stride+i].
func addCommonOnes(sums []int16, base, factor int16, own, sets []uint64, stride int) {
	sets = sets[:(len(own)-1)*stride+len(sums)]
	done := 0
	if useAVX2 {
		addOverlaps(sums, base, factor, own, sets, stride)
		done = len(sums) &^ 15
	}
	sums, sets = sums[done:], sets[done:]
	k := 0
	for ; k+4 <= len(own); k += 4 {
		addCommonToFour(sums, base, factor, (*[4]uint64)(own[k:]), sets[k*stride:], stride)
		base = 0
	}
	for ; k < len(own); k++ {
		addCommonToOne(sums, base, factor, own[k], sets[k*stride:])
		base = 0
	}
}

// Inlined, its loop would run out of registers.
//
//go:noinline
func addCommonToOne(sums []int16, base, factor int16, own uint64, sets []uint64) {
	for i, other := range sets[:len(sums)] {
		sums[i] += base + factor*int16(bits.OnesCount64(other&own))
	}
}

func addCommonToFour(sums []int16, base, factor int16, own *[4]uint64, sets []uint64, stride int) {
	a, b, c, d := sets[:len(sums)], sets[stride:][:len(sums)], sets[2*stride:][:len(sums)], sets[3*stride:][:len(sums)]
	for i := range sums {
		common := bits.OnesCount64(a[i]&own[0]) + bits.OnesCount64(b[i]&own[1]) + bits.OnesCount64(c[i]&own[2]) + bits.OnesCount64(d[i]&own[3])
		sums[i] += base + factor*int16(common)
	}
}

func transposed(vectors [][]uint64, length int) []uint64 {
	words := (len(vectors) + 63) / 64
	sets := make([]uint64, words*length)
	for word := range words {
		some := vectors[64*word : min(64*word+64, len(vectors))]
		for first := 0; first < length; first += 64 {
			var square [64]uint64
			for k, vector := range some {
				square[k] = vector[first/64]
			}
			transpose(&square)
			copy(sets[word*length:][first:length], square[:])
		}
	}
	return sets
}

// transpose swaps bit j of word i with bit i of word j. It swaps the off-diagonal
// quarters of the square, then those of each quarter, and so on.
func transpose(square *[64]uint64) {
	for half, low := uint(32), uint64(1<<32-1); half > 0; half, low = half/2, low^low<<(half/2) {
		for i := uint(0); i < 64; i = (i + half + 1) &^ half {
			upper, lower := &square[i&63], &square[(i+half)&63]
			differ := (*upper>>(half&63) ^ *lower) & low
			*upper, *lower = *upper^differ<<(half&63), *lower^differ
		}
	}
}
