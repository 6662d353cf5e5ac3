package figure

import (
	"math"
	"slices"
)

// JoinTwins draws lines that would hide each other as one line, with all their names.
func (f Figure) JoinTwins() Figure {
	isNear := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	return f.withChart("JoinTwins", func(c *Chart) {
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
