package picture

import (
	"image"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// paperOf fills in whatever is dark and narrower than width, and keeps shadows and
// the edges of a sheet. Its brush is an octagon, which cuts little off their corners.
func paperOf(g gray, width int) gray {
	wide := padded(g, width)
	var brush []int
	for step, length := range map[int]int{1: width * 5 / 12, wide.cols: width * 5 / 12, wide.cols - 1: width * 7 / 24, wide.cols + 1: width * 7 / 24} {
		for covered := 1; covered <= length; covered *= 2 {
			brush = append(brush, step*min(covered, length+1-covered))
		}
	}
	return wide.closed(brush).cropped(g.bounds().Add(image.Pt(width, width)))
}

// padded repeats the edges outwards, so that a strip of desk along one counts as wide.
func padded(g gray, margin int) gray {
	out := newGray(g.rows+2*margin, g.cols+2*margin)
	for y := range out.rows {
		from, to := g.row(min(max(y-margin, 0), g.rows-1)), out.row(y)
		for x := range margin {
			to[x], to[len(to)-1-x] = from[0], from[g.cols-1]
		}
		copy(to[margin:], from)
	}
	return out
}

// closed is a morphological closing, in place. The brush is all sums of some of the steps.
func (g gray) closed(steps []int) gray {
	for _, step := range steps {
		ahead := g.levels[min(step, len(g.levels)):]
		here := g.levels[:len(ahead)]
		for i, level := range ahead {
			here[i] = uint8(max(int(here[i]), int(level)))
		}
	}
	for _, step := range steps {
		here := g.levels[min(step, len(g.levels)):]
		behind := g.levels[:len(here)]
		for i := len(here) - 1; i >= 0; i-- {
			here[i] = uint8(min(int(here[i]), int(behind[i])))
		}
	}
	return g
}

// clutter is the contrast that is found all over the picture, as that of noise,
// dots or squares is: the median of the highest level in each of some tiles.
func clutter(contrast gray) int {
	const tiles = 12
	return contrast.pooled((max(contrast.rows, contrast.cols) + tiles - 1) / tiles).quantile(0.5)
}

// rulingIn finds the lines that are printed on the paper, at half the size of the
// picture. They are longer and straighter than what a hand draws.
func rulingIn(contrast gray) gray {
	const steepest = 20 // degrees
	half := contrast.pooled(2)
	// A line may stray a little from the straight.
	blurred := half.inverted()
	for i := half.cols + 1; i < len(half.levels); i++ {
		blurred.levels[i] = 255 - max(half.levels[i], half.levels[i-1], half.levels[i-half.cols])
	}
	length := min(half.rows, half.cols) / 2
	found := make([]gray, 2*(2*steepest+1))
	parallel.For(len(found), func(i int) {
		sin, cos := math.Sincos(float64(i/2-steepest+i%2*90) * math.Pi / 180)
		var line []int
		for reach := float64(length) / 2; reach >= 1; reach /= 2 {
			line = append(line, abs(int(math.Round(reach*sin))*half.cols+int(math.Round(reach*cos))))
		}
		found[i] = gray{half.rows, half.cols, slices.Clone(blurred.levels)}.closed(line)
	})
	ruling := newGray(half.rows, half.cols)
	for _, lines := range found {
		for i, level := range lines.levels {
			ruling.levels[i] = max(ruling.levels[i], 255-level)
		}
	}
	return ruling
}
