package nnlab

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestEachThingGetsTheFormThatSuitsIt(t *testing.T) {
	type tuning struct {
		Eta float64 `default:"0.1" min:"0" meaning:"the learning rate"`
	}
	p := pattern.Draw("#.")
	for _, c := range []struct {
		thing      any
		form, text string
	}{
		{[]int{1, 2}, "Text", "[1, 2]"},
		{[]string{}, "Text", "(an empty list)"},
		{errors.New("no luck"), "Text", "no luck"},
		{make([]float64, 500), "Chart", "a line of 500 values"},
		{mat.NewDense(1, 2, []float64{7, 8}), "Chart", "7  8"},
		{[2][2]float32{{1, 2}, {3, 4.5}}, "Chart", "4.5"},
		{[]pattern.Pattern{p, p}, "Grid", "#.  #."},
		{[][]pattern.Pattern{{p}, {p}}, "Grid", "#.\n\n#."},
		{&p, "Grid", "#."},
		{[][]string{{"a", "b"}, {"c", "d"}}, "Table", "c  d"},
		{map[int]string{10: "ten", 9: "nine"}, "Table", "9  nine\n 10  ten"},
		{struct{ Cue pattern.Pattern }{p}, "Table", "Cue\n#."},
		{&tuning{0.5}, "Table", "0.5    0.1      0 or more  the learning rate"},
		{make([]struct{ n int }, 5000), "Table", "The first 2000 of 5000 rows"},
		{[]any{"a cue", p}, "Panels", "a cue\n\n#."},
	} {
		f := figureOfAll([]any{c.thing})
		testkit.Equal(t, fmt.Sprintf("form of %T", c.thing), strings.TrimPrefix(fmt.Sprintf("%T", f.Content), "figure."), c.form)
		testkit.Contains(t, f.String(), c.text)
	}
}

func TestWhatCannotBeShownSaysWhy(t *testing.T) {
	testkit.Stops(t, "the value is nil", func() { Show((*mat.Dense)(nil)) })
	testkit.Stops(t, "put ( ) after its name", func() { Show(Digits) })
	testkit.Stops(t, "row 1 of the matrix has 1 numbers", func() { Show([][]int{{1, 2}, {3}}) })
	testkit.Stops(t, "there is no digit 12", func() { Digit(12) })
}
