package figure

import (
	"math"
	"slices"
)

// JoinTwins draws lines that would hide each other as one line, with all their names.
func (f Figure) JoinTwins() Figure {
	return f.withChart("JoinTwins", func(c *Chart) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, s := range c.Series {
			for _, y := range s.Y {
				low, high = min(low, y), max(high, y)
			}
		}
		const pixels = 500
		isNear := func(a, b float64) bool { return math.Abs(a-b) <= (high-low)/pixels }
		var kept []Series
		for _, s := range c.Series {
			twin := slices.IndexFunc(kept, func(k Series) bool { return slices.Equal(k.X, s.X) && slices.EqualFunc(k.Y, s.Y, isNear) })
			if twin < 0 {
				kept = append(kept, s)
			} else {
				kept[twin].Name = join(" = ", kept[twin].Name, s.Name)
			}
		}
		c.Series = kept
	})
}
