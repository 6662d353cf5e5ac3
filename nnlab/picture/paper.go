package picture

import "slices"

// contrastWithPaper compares each pixel with the paper round it. Wiping out the
// dark strokes or the light ones gives two candidates for the paper, and the
// right one is the smoother.
func contrastWithPaper(g gray) gray {
	paper, inverse := withoutDarkStrokes(g), g.inverted()
	other := withoutDarkStrokes(inverse)
	lightInk := roughness(other) < roughness(paper)
	if lightInk {
		g, paper = inverse, other
	}
	contrast := newGray(g.rows, g.cols)
	for i, level := range g.levels {
		contrast.levels[i] = paper.levels[i] - level
	}
	// Most pixels are paper, so their contrast measures its grain.
	levels := contrast.histogram()
	grain := levels.top(len(g.levels) / 2)
	if contrast.peak() < faintest+2*grain {
		return newGray(g.rows, g.cols)
	}
	for i, level := range contrast.levels {
		// Dark ink takes a share of the light, so in a shadow it takes less. The floor
		// keeps the noise in what is nearly black from counting.
		const floor = 64
		light := max(floor, int(paper.levels[i]))
		if lightInk {
			light = 255
		}
		contrast.levels[i] = uint8(255 * max(0, int(level)-grain) / light)
	}
	return contrast
}

// withoutDarkStrokes is a morphological closing: it fills whatever is dark and
// narrower than a quarter of the picture, and keeps shadows and the edges of a sheet.
func withoutDarkStrokes(g gray) gray {
	reach := max(1, min(g.rows, g.cols)/8)
	spread := func(g gray) gray { return lightest(lightest(g, reach).transposed(), reach).transposed() }
	return spread(spread(padded(g, 2*reach)).inverted()).inverted()
}

// padded repeats the edges outwards, so that a strip of desk along one counts as wide.
func padded(g gray, margin int) gray {
	out := newGray(g.rows+2*margin, g.cols+2*margin)
	for y := range out.rows {
		from, to := g.row(min(max(y-margin, 0), g.rows-1)), out.row(y)
		for x := range to {
			to[x] = from[min(max(x-margin, 0), g.cols-1)]
		}
	}
	return out
}

// lightest gives the highest level in each stretch of a row that reaches so far
// to both sides. The result is narrower by twice reach.
func lightest(g gray, reach int) gray {
	out, window := newGray(g.rows, g.cols-2*reach), 2*reach+1
	for y := range g.rows {
		// Each pass doubles the stretch that a pixel covers.
		row := slices.Clone(g.row(y))
		for covered := 1; covered < window; covered *= 2 {
			ahead := row[min(covered, window-covered):]
			for x, level := range ahead {
				row[x] = max(row[x], level)
			}
		}
		copy(out.row(y), row)
	}
	return out
}

// roughness adds up the steps between neighbouring pixels.
func roughness(g gray) int {
	sum := 0
	for y := 1; y < g.rows; y++ {
		above, row := g.row(y-1), g.row(y)
		for x := 1; x < g.cols; x++ {
			sum += abs(int(row[x])-int(row[x-1])) + abs(int(row[x])-int(above[x]))
		}
	}
	return sum
}
