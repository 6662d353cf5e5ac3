package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// The labels of rows that sum up a table. Those of the second kind, such as Max,
// can also be names, so they count only beside one of the first.
var (
	totalLabels = strings.Fields("total totals totaal eindtotaal sum som mean means average avg gemiddeld gemiddelde")
	otherLabels = strings.Fields("sd s.d. std std. stdev stddev standard standaarddeviatie standaardafwijking se sem " +
		"var variance variantie median mediaan min minimum max maximum range n count aantal")
)

// summaryStart returns where the rows that sum up the others begin, or len(rows).
// They must be called so, and either stand apart or add up. Otherwise they stay
// cases, with a warning.
func (l *layout) summaryStart(rows []row) int {
	const most = 12
	var totals []row
	for start := len(rows) - 1; start >= max(1, len(rows)-most); start-- {
		r := rows[start]
		p := l.profile(r)
		label, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(strings.TrimRight(p.first, ":")), "grand "), " ")
		if p.values == 0 || !slices.Contains(totalLabels, label) && !slices.Contains(otherLabels, label) {
			break
		}
		if slices.Contains(totalLabels, label) {
			totals = append(totals, r)
		}
		if slices.ContainsFunc(totals, func(total row) bool { return l.profile(total).words > 0 || r.afterGap || l.addsUp(rows[:start], total) }) {
			return start
		}
	}
	switch last, above := rows[len(rows)-1], rows[:len(rows)-1]; {
	case len(totals) > 0:
		l.doubtTotal(fmt.Sprintf("A case at the bottom is called %s", Quote(l.profile(totals[0]).first)), totals[0])
	case l.lacksLabel(last, above[len(above)-1]) && l.addsUp(above, last):
		if last.afterGap {
			return len(above)
		}
		l.doubtTotal("The last case has no label, and equals the sum or mean of its columns", last)
	}
	return len(rows)
}

// lacksLabel reports whether a row is empty where the one above it starts with a word.
func (l *layout) lacksLabel(r, above row) bool {
	column := slices.IndexFunc(l.cells(above), func(cell string) bool { return cell != "" })
	return column >= 0 && l.cell(r, column) == "" && notation.KindOf(l.cell(above, column)) == notation.Word && l.profile(r).values > 0
}

func (l *layout) doubtTotal(reason string, r row) {
	l.notes = append(l.notes, fmt.Sprintf("%s; if it only sums up the others, add %s.", reason, Option("Skip", int(r.line))))
}

// addsUp reports whether most amounts in total are the sum or the mean of their column.
func (l *layout) addsUp(rows []row, total row) bool {
	balance, amounts := 0, 0
	for j, cell := range l.cells(total) {
		claimed, ok := notation.ParseNumber(cell)
		if !ok {
			continue
		}
		amounts++
		sum, count := 0.0, 0.0
		for _, r := range rows {
			if n, ok := notation.ParseNumber(l.cell(r, j)); ok {
				sum, count = sum+n.Value, count+1
			}
		}
		if near := 0.002 * math.Abs(claimed.Value); math.Abs(sum-claimed.Value) <= near || math.Abs(sum/count-claimed.Value) <= near {
			balance++
		} else {
			balance--
		}
	}
	return len(rows) > 1 && amounts > 0 && balance >= 0
}
