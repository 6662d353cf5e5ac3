package nnlab

import (
	"reflect"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Play makes a player, with back, forward and a slider, from a list of frames that
// are alike: patterns, matrices or charts. Show it, or save it as .gif or .html.
func Play[T any](frames []T) figure.Figure {
	return figure.Film(elements(reflect.ValueOf(frames), func(frame reflect.Value) figure.Figure {
		return figureOfAll([]any{frame.Interface()})
	})...).Figure()
}
