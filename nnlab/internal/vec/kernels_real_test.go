//go:build amd64 && !purego

package vec

import "math"

// onMatrix gives a call a matrix whose columns are as long as the sample's rows, with a gap after each.
func onMatrix(call func(*sample, *Matrix)) func(*sample) {
	return func(s *sample) {
		s.width++
		stride := s.width
		if stride > 1 {
			stride += 3
		}
		call(s, &Matrix{s.reals(s.height*stride, -2, 2), s.width, s.height, stride})
	}
}

// realCalls are those on float64.
var realCalls = map[string]func(s *sample){
	"AddScaled":           func(s *sample) { AddScaled(s.row(), 0.3, s.row()) },
	"SetScaled":           func(s *sample) { SetScaled(s.row(), 0.3, s.row()) },
	"AppendAtLeast":       func(s *sample) { copy(s.sums(), AppendAtLeast([]int32{7}, s.row(), 0)[1:]) },
	"IndexOfLeast":        func(s *sample) { s.column()[0] = float64(IndexOfLeast(s.reals(s.width, 0.1*float64(7-s.height), 2))) },
	"AddScaledDifference": func(s *sample) { AddScaledDifference(s.row(), s.row(), 0.3, s.row()) },
	"Logistic":            func(s *sample) { Logistic(s.row(), s.reals(s.width, -math.Exp(float64(s.height)), 40)) },
	"AddMulVec":           onMatrix(func(s *sample, m *Matrix) { AddMulVec(s.row(), m, s.column()) }),
	"AddMulVecTransposed": onMatrix(func(s *sample, m *Matrix) { AddMulVecTransposed(s.column(), m, s.row()) }),
	"AddOuter":            onMatrix(func(s *sample, m *Matrix) { AddOuter(m, 0.3, s.row(), s.column()) }),
	"SquaredDistances": onMatrix(func(s *sample, m *Matrix) {
		SquaredDistances(s.row(), m, s.column(), s.Perm(s.height)[s.IntN(s.height+1):])
	}),
	"Dot":           func(s *sample) { s.column()[0] = Dot(s.row(), s.row()) },
	"AddColumns":    func(s *sample) { AddColumns(s.column(), s.row(), s.matrix()) },
	"Exprel":        func(s *sample) { Exprel(s.row(), s.reals(s.width, -0.1*float64(s.height), 0.5)) },
	"ScaleAndAdd":   func(s *sample) { ScaleAndAdd(s.row(), 0.9, 0.3, s.row()) },
	"AddDifference": func(s *sample) { AddDifference(s.row(), s.row(), s.row()) },
	"AddSparseRows": func(s *sample) {
		starts, at := []int32{0}, []int32(nil)
		for range s.height {
			for _, i := range s.Perm(s.width)[:s.IntN(s.width+1)] {
				at = append(at, int32(i))
			}
			starts = append(starts, int32(len(at)))
		}
		rows := argument(s, s.IntN(2*s.height), func() int32 { return int32(s.IntN(s.height)) })
		AddSparseRows(s.row(), rows, starts, at, s.reals(len(at), -2, 2))
	},
}
