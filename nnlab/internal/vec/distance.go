package vec

import (
	"math"
	"slices"
)

// A matrix here has a row for each distance. Row i starts at i·stride and is as
// long as x, so a call can work on some columns of a wider matrix.

// AddSquaredDistances does distances[i] += ‖x − row i‖².
func AddSquaredDistances(distances, matrix []float64, stride int, x []float64) {
	if vectored(len(distances) * len(x)) {
		addSquaredDistances(distances, matrix[:(len(distances)-1)*stride+len(x)], stride, x)
		return
	}
	for i := range distances {
		distances[i] += squaredDistance(matrix[i*stride:], x)
	}
}

// PullRows does row i += rate·pulls[i]·(x − row i), and then distances[i] +=
// ‖next − row i‖², in one pass over the matrix.
func PullRows(distances, matrix []float64, stride int, rate float64, pulls, x, next []float64) {
	if vectored(len(distances) * len(x)) {
		pullRows(distances, matrix[:(len(distances)-1)*stride+len(x)], stride, rate, pulls[:len(distances)], x, next[:len(x)])
		return
	}
	for i, pull := range pulls[:len(distances)] {
		if pull == 0 {
			distances[i] += squaredDistance(matrix[i*stride:], next)
		} else {
			distances[i] += pullRow(matrix[i*stride:], rate*pull, x, next)
		}
	}
}

// IndexOfLeast returns the first index of the least number below +Inf, or else -1.
func IndexOfLeast(x []float64) int {
	index, lowest := -1, math.Inf(1)
	if vectored(len(x)) {
		if found := least(x); found < lowest {
			return slices.Index(x, found)
		}
	}
	for i, v := range x {
		if v < lowest {
			index, lowest = i, v
		}
	}
	return index
}

func squaredDistance(row, x []float64) float64 {
	row = row[:len(x)]
	var a, b, c, d float64
	i := 0
	for ; i < len(x)-3; i += 4 {
		e, f, g, h := row[i]-x[i], row[i+1]-x[i+1], row[i+2]-x[i+2], row[i+3]-x[i+3]
		a, b, c, d = a+e*e, b+f*f, c+g*g, d+h*h
	}
	for ; i < len(x); i++ {
		a += (row[i] - x[i]) * (row[i] - x[i])
	}
	return (a + b) + (c + d)
}

// pullRow blends, which shares the work evenly between adding and multiplying.
func pullRow(row []float64, pull float64, x, next []float64) float64 {
	row, next = row[:len(x)], next[:len(x)]
	keep := 1 - pull
	var a, b, c, d float64
	i := 0
	for ; i < len(x)-3; i += 4 {
		e, f := keep*row[i]+pull*x[i], keep*row[i+1]+pull*x[i+1]
		g, h := keep*row[i+2]+pull*x[i+2], keep*row[i+3]+pull*x[i+3]
		row[i], row[i+1], row[i+2], row[i+3] = e, f, g, h
		e, f, g, h = e-next[i], f-next[i+1], g-next[i+2], h-next[i+3]
		a, b, c, d = a+e*e, b+f*f, c+g*g, d+h*h
	}
	for ; i < len(x); i++ {
		row[i] = keep*row[i] + pull*x[i]
		a += (row[i] - next[i]) * (row[i] - next[i])
	}
	return (a + b) + (c + d)
}
