package vec_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

func TestPullsAndDistancesAgreeWithGonum(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		draw := func(rows, columns int, low float64) (vec.Matrix, [][]float64) {
			m, all := vec.NewMatrix(rows, columns), make([][]float64, columns)
			for j := range all {
				all[j] = rapid.SliceOfN(rapid.Float64Range(low, 1), rows, rows).Draw(r, "column")
				m.SetColumn(j, all[j])
			}
			return m, all
		}
		coordinates, count, steps := rapid.IntRange(1, 9).Draw(r, "coordinates"), rapid.IntRange(1, 19).Draw(r, "points"), rapid.IntRange(1, 9).Draw(r, "targets")
		points, want := draw(coordinates, count, -1)
		targets, xs := draw(coordinates, steps, -1)
		shares, _ := draw(steps, count, 0)
		distances, between := vec.NewMatrix(steps, count), vec.NewMatrix(steps, steps)
		vec.AddSquaredDistances(distances, points, targets)
		vec.AddSquaredDistances(between, targets, targets)
		for k, x := range xs {
			for j, point := range want {
				if got, distance := distances.Row(k)[j], floats.Distance(point, x, 2); math.Abs(got-distance*distance) > 1e-12 {
					r.Fatalf("point %d is at %v from target %d, want %v", j, got, k, distance*distance)
				}
				floats.AddScaled(point, shares.Row(k)[j], floats.SubTo(make([]float64, coordinates), x, point))
			}
			vec.FollowPull(distances.RowsFrom(k+1, steps), shares.Row(k), distances.Row(k), between.Row(k)[k+1:])
		}
		vec.Pull(points, shares, targets)
		for j, point := range want {
			if got := points.AppendColumn(nil, j); !floats.EqualApprox(got, point, 1e-12) {
				r.Fatalf("point %d is %v, want %v", j, got, point)
			}
		}
	})
}
