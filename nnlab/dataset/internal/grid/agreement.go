package grid

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// mostChecked is the most cases that are added up for a row that is not called a
// total. A longer table was not summed by hand.
const mostChecked = 2000

// agreement is how well the amounts in a row are the sum, mean or standard deviation of their columns.
type agreement struct {
	cases, amounts int
	agreeing       int
	telling        int // of those, the ones that no case is likely to equal: a new largest, or a fraction among whole numbers
}

func (a agreement) isLikely() bool {
	return a.cases > 2 && 2*a.agreeing >= max(1, a.amounts) || a.isWhole()
}

func (a agreement) isWhole() bool { return a.cases > 1 && a.agreeing == max(1, a.amounts) }

// isBeyondChance and isSuspect need less for a row that lacks the label which cases have.
func (a agreement) isBeyondChance(unlabelled bool) bool {
	return a.isWhole() && a.cases > 2 && a.amounts > 1 && (unlabelled || a.telling > 0)
}

func (a agreement) isSuspect(unlabelled bool) bool {
	return a.isWhole() && (unlabelled || a.cases > 2 && (a.amounts > 1 || a.telling > 0))
}

// agreementOf stops at the first amount that differs, if only a whole agreement counts.
func (l *layout) agreementOf(rows []row, total row, whole bool) agreement {
	a := agreement{cases: len(rows)}
	for j, cell := range l.cells(total) {
		claimed, ok := notation.ParseNumber(cell)
		if !ok {
			continue
		}
		numbers := numbersIn(lists.Map(rows, func(r row) string { return l.cell(r, j) }))
		count, sum, squares, largest := float64(len(numbers)), 0.0, 0.0, 0.0
		for _, v := range numbers {
			sum, squares, largest = sum+v, squares+v*v, max(largest, v)
		}
		near := 0.002 * math.Abs(claimed.Value)
		_, decimals, fraction := strings.Cut(dataset.FormatNumber(claimed.Value), ".")
		if fraction {
			near = max(near, 0.51*math.Pow10(-len(decimals)))
		}
		is := func(v float64) bool { return math.Abs(v-claimed.Value) <= near }
		mean := sum / count
		a.amounts++
		if is(sum) || is(mean) || is(math.Sqrt((squares-sum*mean)/(count-1))) {
			a.agreeing++
			if is(sum) && sum > 2*largest || fraction && !slices.ContainsFunc(numbers, func(v float64) bool { return v != math.Trunc(v) }) {
				a.telling++
			}
		} else if whole {
			return agreement{}
		}
	}
	return a
}
