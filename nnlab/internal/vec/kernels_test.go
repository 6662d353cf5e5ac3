//go:build amd64 && !purego

package vec

import (
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A sample makes arguments from a seed. Each starts at an odd place in a longer
// slice, so that a write outside it shows too.
type sample struct {
	random.Stream
	width, height int
	contents      []func() []float64
}

func argument[T int16 | uint16 | int32 | uint64 | float64](s *sample, n int, draw func() T) []T {
	const margin = 17
	all := make([]T, n+2*margin)
	for i := range all {
		all[i] = draw()
	}
	s.contents = append(s.contents, func() (numbers []float64) {
		for _, v := range all {
			if word, isWord := any(v).(uint64); isWord {
				numbers = append(numbers, float64(word>>32), float64(uint32(word)))
			} else {
				numbers = append(numbers, float64(v))
			}
		}
		return numbers
	})
	return all[margin : margin+n : margin+n]
}

// reals are from low to high, or else 0.
func (s *sample) reals(n int, low, high float64) []float64 {
	return argument(s, n, func() float64 { return float64(min(s.IntN(5), 1)) * (low + (high-low)*s.Float64()) })
}

func (s *sample) row() []float64       { return s.reals(s.width, -2, 2) }
func (s *sample) column() []float64    { return s.reals(s.height, -2, 2) }
func (s *sample) matrix() []float64    { return s.reals((s.width+1)*s.height, -2, 2) }
func (s *sample) words(n int) []uint64 { return argument(s, n, s.Uint64) }
func (s *sample) sums() []int32 {
	return argument(s, s.width, func() int32 { return int32(s.Uint64()) >> 4 })
}

func (s *sample) wholes(n, largest int) []int16 {
	return argument(s, n, func() int16 { return int16(s.IntN(2*largest+1) - largest) })
}

func (s *sample) rows() []int32 {
	return argument(s, s.IntN(2*s.height), func() int32 { return int32(s.IntN(s.height)) })
}

var calls = map[string]func(s *sample){
	"OrOuter": func(s *sample) { OrOuter(s.words((s.width+1)*s.height), s.rows(), s.words(s.width+1)) },
	"SumsAtLeast": func(s *sample) {
		rows := s.rows()
		SumsAtLeast(s.words(s.width+1), s.words((s.width+1)*s.height), rows, len(rows))
	},
	"CountOnes": func(s *sample) { s.column()[0] = float64(CountOnes(s.words(s.width))) },
	"DrawBelow": func(s *sample) {
		DrawBelow(s.sums(), argument(s, s.width, func() int32 { return int32(s.IntN(math.MaxInt32) >> s.IntN(31)) }), &s.Stream)
		s.words(1)
	},
	"AddWhole to int16":      addWholeTo[int16],
	"AddWhole to int32":      addWholeTo[int32],
	"AddMarkedRows to int16": addMarkedRowsTo[int16],
	"AddMarkedRows to int32": addMarkedRowsTo[int32],
	"Hash and Advance": func(s *sample) {
		modulus := 1 + s.IntN(1<<(2+s.height))
		below := func() []uint16 { return argument(s, Padded(s.width), func() uint16 { return uint16(s.IntN(modulus)) }) }
		Hash(below(), below(), uint16(s.Uint64()), modulus)
		Advance(below(), below(), modulus)
	},
	"addCommonOnes": func(s *sample) {
		addCommonOnes(s.wholes(s.width, 99), 64, -2, s.words(s.height), s.words(s.height*(s.width+3)), s.width+3)
	},
}

func (s *sample) whole(rows, columns, largest int) *Whole {
	m := NewWhole(rows, columns)
	m.Numbers, m.Largest = s.wholes(len(m.Numbers), largest), largest
	return &m
}

// sumsOf leaves room on both sides.
func sumsOf[T Sum](s *sample, n int) []T {
	return argument(s, n, func() T { return T(s.IntN(1000) - 500) })
}

func addWholeTo[T Sum](s *sample) {
	AddWhole(sumsOf[T](s, Padded(s.width)), int16(s.IntN(5)-2), s.wholes(Padded(s.width), 16_000))
}

func addMarkedRowsTo[T Sum](s *sample) {
	lanes, largest := 1+s.IntN(20), 100
	if isWide[T]() {
		largest += 5000 * s.IntN(3)
	}
	m, marks := s.whole(100, s.width+1, largest), s.words(2*lanes)
	for k := range lanes {
		marks[2*k+1] >>= 28 + s.IntN(40)
	}
	AddMarkedRows(sumsOf[T](s, lanes*m.Width), int16(s.IntN(5)-2), marks, m)
}

func TestKernelsAgreeWithPlainGo(t *testing.T) {
	hasAVX2, hasAVX512 := useAVX2, useAVX512
	if !hasAVX2 {
		t.Skip("this processor runs no kernels")
	}
	defer func() { useAVX2, useAVX512 = hasAVX2, hasAVX512 }()
	maps.Copy(calls, realCalls)
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			testkit.Property(t, func(t *rapid.T) {
				stream := random.New(rapid.Int().Draw(t, "seed"))
				start := sample{width: stream.IntN(rapid.SampledFrom([]int{20, 150, 1300}).Draw(t, "widest")), height: 1 + stream.IntN(14), Stream: stream}
				outcome := func(avx2, avx512 bool) (numbers []float64) {
					useAVX2, useAVX512 = avx2, avx512
					s := start
					call(&s)
					for _, content := range s.contents {
						numbers = append(numbers, content()...)
					}
					return numbers
				}
				want := outcome(false, false)
				for _, avx512 := range slices.Compact([]bool{false, hasAVX512}) {
					if !floats.EqualApprox(outcome(true, avx512), want, 1e-11) {
						t.Fatalf("the kernel differs at width %d and height %d (AVX-512: %v)", start.width, start.height, avx512)
					}
				}
			})
		})
	}
}

// A processor with AVX-512 would run these without complaint.
func TestTheAVX2HalvesUseNoRegisterOfAVX512(t *testing.T) {
	source, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	wider := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`)
	for _, function := range strings.Split(string(source), "\nTEXT ")[1:] {
		_, half, found := strings.Cut(function, "\navx2:")
		if !found || wider.MatchString(half) {
			t.Errorf("%.20s has no AVX2 half, or uses %q in it", function, wider.FindString(half))
		}
	}
}
