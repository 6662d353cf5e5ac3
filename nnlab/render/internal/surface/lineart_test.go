package surface

import (
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestLineArtHasALimit(t *testing.T) {
	for steps, want := range map[int]bool{mostSteps: true, mostSteps + 1: false} {
		_, ok := LineArt(Drawing{Width: 10, Height: 10, Draw: func(c vg.Canvas) {
			c.FillString(font.DefaultCache.Lookup(plot.DefaultFont, 10), vg.Point{}, "a")
			c.Stroke(make(vg.Path, steps))
		}})
		testkit.Equal(t, "line art", ok, want)
	}
}
