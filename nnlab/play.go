package nnlab

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Play makes a player, with back, forward and a slider, from a list of frames that
// are alike: patterns, matrices or charts. Show it, or save it as .gif or .html.
func Play[T any](frames []T) figure.Figure {
	numbers := 0
	return figure.Film(lists.Map(frames, func(frame T) figure.Figure {
		f := figureOfAll([]any{frame})
		numbers += pictureSize(f)
		if numbers > maxCells {
			mistake.Panicf("the frames have more than %d million units together: play fewer, or smaller ones", maxCells/1_000_000)
		}
		return f
	})...).Figure()
}

// pictureSize counts the units of patterns, which as a figure take 64 times their own memory.
func pictureSize(f figure.Figure) (units int) {
	grid, _ := f.Content.(figure.Grid)
	for _, tile := range slices.Concat(grid.Tiles...) {
		units += len(tile.Values)
	}
	return units
}
