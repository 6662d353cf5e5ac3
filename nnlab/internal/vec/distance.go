package vec

import "math"

// Points and targets are the columns of matrices here, with a row for each
// coordinate. Distances and shares have a row for each target and a column for
// each point. Several targets go quicker than one at a time, as the points are
// fetched only once.

// AddSquaredDistances does distances[k][j] += ‖point j − target k‖².
func AddSquaredDistances(distances, points, targets Matrix) {
	fit(points.rows == targets.rows && distances.rows == targets.columns && distances.columns == points.columns)
	if vectored(points.rows * points.columns) {
		addSquaredDistances(&distances, &points, &targets)
		return
	}
	for k := range distances.rows {
		row, i := distances.Row(k), 0
		target := func(i int) float64 { return targets.values[i*targets.stride+k] }
		for ; i < points.rows-3; i += 4 {
			addFourSquares(row, points.Row(i), points.Row(i+1), points.Row(i+2), points.Row(i+3), target(i), target(i+1), target(i+2), target(i+3))
		}
		for ; i < points.rows; i++ {
			x := target(i)
			for j, v := range points.Row(i) {
				row[j] += (v - x) * (v - x)
			}
		}
	}
}

// Inlined, its loop would run out of registers.
//
//go:noinline
func addFourSquares(sums, a, b, c, d []float64, w, x, y, z float64) {
	a, b, c, d = a[:len(sums)], b[:len(sums)], c[:len(sums)], d[:len(sums)]
	for j := range sums {
		e, f, g, h := a[j]-w, b[j]-x, c[j]-y, d[j]-z
		sums[j] = sums[j] + e*e + f*f + g*g + h*h
	}
}

// Pull moves the points towards each target in turn, by their shares of the way:
//
//	point j += shares[k][j]·(target k − point j)
func Pull(points, shares, targets Matrix) {
	fit(points.rows == targets.rows && shares.rows == targets.columns && shares.columns == points.columns)
	if vectored(points.rows * points.columns) {
		pull(&points, &shares, &targets)
		return
	}
	k := 0
	for ; k < shares.rows-3; k += 4 {
		pullFourTimes(points, shares.RowsFrom(k, k+4), targets.ColumnsFrom(k, k+4))
	}
	for ; k < shares.rows; k++ {
		for i := range points.rows {
			row, x := points.Row(i), targets.Row(i)[k]
			for j, share := range shares.Row(k) {
				row[j] += share * (x - row[j])
			}
		}
	}
}

// pullFourTimes makes one blend of four pulls, which saves a quarter of the arithmetic.
func pullFourTimes(points, shares, targets Matrix) {
	var room [128][5]float64
	for first := 0; first < points.columns; first += len(room) {
		blends := room[:min(len(room), points.columns-first)]
		for j := range blends {
			left := 1.0
			for k := 3; k >= 0; k-- {
				share := shares.values[k*shares.stride+first+j]
				blends[j][k], left = share*left, (1-share)*left
			}
			blends[j][4] = left
		}
		for i := range points.rows {
			x := targets.Row(i)
			blend(points.Row(i)[first:], blends, x[0], x[1], x[2], x[3])
		}
	}
}

//go:noinline
func blend(row []float64, blends [][5]float64, w, x, y, z float64) {
	for j, v := range row[:len(blends)] {
		b := &blends[j]
		row[j] = b[4]*v + b[0]*w + b[1]*x + b[2]*y + b[3]*z
	}
}

// FollowPull turns distances into what they will be after the points have been
// pulled to another target, without looking at the points. It is given their shares,
// and the distances to that target from the points and from the other targets. All
// distances are squared. By Stewart's theorem,
//
//	distances[k][j] += shares[j]·(fromTargets[k] − (1 − shares[j])·fromPoints[j] − distances[k][j])
func FollowPull(distances Matrix, shares, fromPoints, fromTargets []float64) {
	shares, fromPoints, fromTargets = shares[:distances.columns], fromPoints[:distances.columns], fromTargets[:distances.rows]
	if vectored(distances.columns) {
		followPull(&distances, shares, fromPoints, fromTargets)
		return
	}
	for k, apart := range fromTargets {
		row := distances.Row(k)
		for j, share := range shares {
			row[j] += share * (apart - (1-share)*fromPoints[j] - row[j])
		}
	}
}

// IndexOfLeast returns the first index of the least number below +Inf, or else -1.
func IndexOfLeast(x []float64) int {
	index, lowest := -1, math.Inf(1)
	if vectored(len(x)) {
		if found := indexOfLeast(x); found < len(x) && x[found] < lowest {
			return found
		}
	}
	for i, v := range x {
		if v < lowest {
			index, lowest = i, v
		}
	}
	return index
}
