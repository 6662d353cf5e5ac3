// Package pca finds principal components. It is apart from package dataset because
// it links gonum's algebra; a cell reaches it through nnlab.Components.
package pca

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Of returns the points on their principal components, measured from their mean. A
// component has no sign of its own, so it is turned to make its largest loading positive.
func Of(p dataset.Points) (dataset.Components, error) {
	rows, columns := len(p.Values), len(p.Columns)
	if rows < 2 || columns < 2 {
		return dataset.Components{}, fmt.Errorf("principal components need at least 2 rows and 2 columns of numbers, not %d and %d", rows, columns)
	}
	centred := mat.NewDense(rows, columns, slices.Concat(p.Values...))
	for j := range columns {
		column := mat.Col(nil, j, centred)
		floats.AddConst(-stat.Mean(column, nil), column)
		centred.SetCol(j, column)
	}
	var svd mat.SVD
	if !svd.Factorize(centred, mat.SVDThinV) {
		return dataset.Components{}, errors.New("the principal components could not be found: are some values huge?")
	}
	shares := svd.Values(nil)
	if shares[0] == 0 {
		return dataset.Components{}, errors.New("all rows are the same, so they have no principal components")
	}
	floats.Scale(1/floats.Norm(shares, 2), shares)
	floats.Mul(shares, shares)

	var loadings, scores mat.Dense
	svd.VTo(&loadings)
	for j := range shares {
		column := mat.Col(nil, j, &loadings)
		floats.Scale(math.Copysign(1, floats.Max(column)+floats.Min(column)), column)
		loadings.SetCol(j, column)
	}
	scores.Mul(centred, &loadings)
	p.Values = lists.Make(rows, scores.RawRowView)
	p.Columns = lists.Make(len(shares), func(j int) string { return fmt.Sprint("component ", j+1) })
	return dataset.Components{Points: p, Shares: shares}, nil
}
