//go:build amd64 && !purego

package vec

import "math"

// view leaves a gap after each row.
func (s *sample) view(rows, columns int) Matrix {
	return Matrix{s.reals(rows*(columns+3), -2, 2), rows, columns, columns + 3}
}

// realCalls are those on float64.
var realCalls = map[string]func(s *sample){
	"AddScaled":                  func(s *sample) { AddScaled(s.row(), 0.3, s.row()) },
	"SetScaled":                  func(s *sample) { SetScaled(s.row(), 0.3, s.row()) },
	"Subtract":                   func(s *sample) { Subtract(s.row(), s.row(), s.row()) },
	"Mix":                        func(s *sample) { Mix(s.row(), 1, 2, s.row(), 3, s.row(), 4, s.row()) },
	"TimesLogisticSlope":         func(s *sample) { TimesLogisticSlope(s.row(), s.row()) },
	"AppendAtLeast":              func(s *sample) { copy(s.sums(), AppendAtLeast([]int32{7}, s.row(), 0)[1:]) },
	"Flush":                      func(s *sample) { Flush(s.row(), 0.7) },
	"IndexOfLeast":               func(s *sample) { s.column()[0] = float64(IndexOfLeast(s.reals(s.width, 0.1*float64(7-s.height), 2))) },
	"Dot":                        func(s *sample) { s.column()[0] = Dot(s.row(), s.row()) },
	"AddColumns":                 func(s *sample) { AddColumns(s.column(), s.row(), s.matrix()) },
	"SetDecayed":                 func(s *sample) { SetDecayed(s.row(), 3, s.reals(s.width, 0, math.Exp(float64(s.height)))) },
	"FollowPull":                 func(s *sample) { FollowPull(s.view(s.height, s.width), s.row(), s.row(), s.column()) },
	"SetOuter":                   func(s *sample) { SetOuter(s.matrix(), s.column(), s.row()) },
	"SubtractTimesLogisticSlope": func(s *sample) { SubtractTimesLogisticSlope(s.row(), s.row(), s.row()) },
	"Affine": func(s *sample) {
		s.width++
		f := Affine{table: s.view(s.height+1, s.width)}
		if s.width == 1 {
			f.table.stride = 1
		}
		for range 6 {
			if s.IntN(3) > 0 {
				f.AddOuter(s.column(), 0.5, s.row(), s.row())
			}
			if s.IntN(3) == 0 {
				f.Back(s.column(), s.column(), 0, s.row())
			}
			f.Apply(s.row(), s.column(), s.IntN(2) == 0)
		}
	},
	"Relax": func(s *sample) {
		pull := func() []float64 { return s.reals(s.width, 0, math.Pow(3, float64(7-s.height*s.height/8))) }
		Relax(s.row(), 0.1*float64(s.IntN(2)), pull(), -1, pull(), 7, pull(), 2)
	},
	"SumDualDecays": func(s *sample) {
		decays := make([]DualDecay, s.IntN(4))
		for k := range decays {
			if s.IntN(4) > 0 {
				decays[k] = DualDecay{s.row(), s.row(), s.Float64(), s.Float64(), 2 * s.Float64()}
			}
		}
		SumDualDecays(s.row(), s.row(), decays, s.row(), s.IntN(2) == 0)
	},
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
	"AddSquaredDistances": func(s *sample) {
		AddSquaredDistances(s.view(s.height, s.width), s.view(s.width%11, s.width), s.view(s.width%11, s.height))
	},
	"Pull": func(s *sample) {
		shares := Matrix{s.reals(s.height*s.width, 0, 1), s.height, s.width, s.width}
		Pull(s.view(s.width%11, s.width), shares, s.view(s.width%11, s.height))
	},
}
