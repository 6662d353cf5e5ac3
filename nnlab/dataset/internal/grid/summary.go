package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// The labels of rows that sum up a table. Those of the second kind, such as Max,
// can also be names, so they count only beside one of the first.
var (
	totalLabels = strings.Fields("total totals totaal eindtotaal sum som mean means average avg gem gem. gemiddeld gemiddelde")
	otherLabels = strings.Fields("sd s.d. std std. stdev stddev standard standaarddeviatie standaardafwijking se sem " +
		"var variance variantie median mediaan min minimum max maximum range n count aantal")
)

// mostChecked is the most cases that are added up to see whether a row that is not
// called a total is one. A longer table was not summed by hand.
const mostChecked = 2000

// summaryStart returns where the rows that sum up the others begin, or len(rows).
// They must be called so, and either stand apart or add up. Otherwise they stay
// cases, with a warning.
func (l *layout) summaryStart(rows []row) int {
	const most = 12
	var totals []row
	for start := len(rows) - 1; start >= max(1, len(rows)-most); start-- {
		r := rows[start]
		p := l.profile(r)
		isTotal := slices.Contains(totalLabels, labelOf(p)) || p.first == "M" && !l.haveLetters(rows[:start])
		if p.values == 0 || !isTotal && !slices.Contains(otherLabels, labelOf(p)) {
			break
		}
		if isTotal {
			totals = append(totals, r)
		}
		if slices.ContainsFunc(totals, func(total row) bool { return l.profile(total).words > 0 || r.afterGap || l.addsUp(rows[:start], total) }) {
			return start
		}
	}
	if len(totals) > 0 {
		l.doubtTotal(fmt.Sprintf("A case at the bottom is called %s", Quote(l.profile(totals[0]).first)), totals[0])
	} else if l.isUnnamedTotal(rows[:len(rows)-1], rows[len(rows)-1]) {
		return len(rows) - 1
	}
	return len(rows)
}

// isUnnamedTotal reports whether the last row sums up those above, though it does not
// say so. If that may be chance, it only warns.
func (l *layout) isUnnamedTotal(above []row, last row) bool {
	p, lacksLabel := l.profile(last), l.lacksLabel(last, above[len(above)-1])
	switch {
	case last.afterGap && lacksLabel && l.addsUp(above, last):
		return true
	case len(above) > mostChecked || l.shareAddingUp(above, last) < 1:
	case lacksLabel && len(above) > 2 && p.values > 1:
		return true
	case lacksLabel:
		l.doubtTotal("The last case has no label, and equals the sum or mean of its columns", last)
	case len(above) > 2 && p.values == p.filled && !slices.Equal(l.cells(last), l.cells(above[0])):
		l.doubtTotal("The last case equals the sum or mean of its columns", last)
	}
	return false
}

// labelOf is the first word of a row.
func labelOf(p profile) string {
	label, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(strings.TrimRight(p.first, ":")), "grand "), " ")
	return label
}

// haveLetters reports whether rows are labelled with letters, among which M is a sex and no mean.
func (l *layout) haveLetters(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		first := l.profile(r).first
		return len(first) == 1 && notation.KindOf(first) == notation.Word
	})
}

// takeSubtotals takes out the cases that are labelled as one of the totals is: "Mean A" above "Mean B".
func (l *layout) takeSubtotals(totals []row) (taken []row) {
	labels := lists.Map(totals, func(r row) string { return labelOf(l.profile(r)) })
	cases, group := l.cases[:0], 0
	for _, r := range l.cases {
		if label := labelOf(l.profile(r)); slices.Contains(labels, label) && slices.Contains(totalLabels, label) && len(cases)-group <= mostChecked && l.addsUp(cases[group:], r) {
			taken, group = append(taken, r), len(cases)
		} else {
			cases = append(cases, r)
		}
	}
	l.cases = cases
	return taken
}

// lacksLabel reports whether a row is empty where the one above it starts.
func (l *layout) lacksLabel(r, above row) bool {
	column := slices.IndexFunc(l.cells(above), func(cell string) bool { return cell != "" })
	return column >= 0 && l.cell(r, column) == "" && l.profile(r).values > 0
}

func (l *layout) doubtTotal(reason string, r row) {
	l.notes = append(l.notes, fmt.Sprintf("%s; if it only sums up the others, add %s.", reason, Option("Skip", int(r.line))))
}

// addsUp reports whether most amounts in total are the sum or the mean of their column.
func (l *layout) addsUp(rows []row, total row) bool { return l.shareAddingUp(rows, total) >= 0.5 }

func (l *layout) shareAddingUp(rows []row, total row) float64 {
	if len(rows) < 2 {
		return 0
	}
	right, amounts := 0.0, 0.0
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
		near := 0.002 * math.Abs(claimed.Value)
		if _, decimals, rounded := strings.Cut(dataset.FormatNumber(claimed.Value), "."); rounded {
			near = max(near, 0.5*math.Pow10(-len(decimals)))
		}
		if math.Abs(sum-claimed.Value) <= near || math.Abs(sum/count-claimed.Value) <= near {
			right++
		}
	}
	return right / max(1, amounts)
}
