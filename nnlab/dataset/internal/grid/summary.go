package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// The labels of rows that sum up a table. Those of the second kind, such as Max,
// can also be names, so they count only beside one of the first.
var (
	totalLabels = strings.Fields("total totals totaal eindtotaal sum som mean means average averages avg gem gemiddeld gemiddelde")
	otherLabels = strings.Fields("sd s st std stdev stddev standard standaarddeviatie standaardafwijking se sem " +
		"var variance variantie median mediaan min minimum max maximum range n count aantal")
)

// summaryStart returns where the rows that sum up the others begin, or len(rows).
// Their numbers show that they do, or else their label and an empty line. A row
// that may only seem to stays a case, with a warning.
func (l *layout) summaryStart(rows []row) int {
	const most = 12
	found, doubted, named := len(rows), none, false
	for start := len(rows) - 1; start >= max(1, len(rows)-most); start-- {
		r, above := rows[start], rows[:start]
		verdict := l.judgeSummary(above, r, named)
		if verdict == summary {
			found = start
		} else if verdict == calledTotal || verdict == seemingTotal && start == len(rows)-1 {
			doubted = start
		}
		named = named || verdict >= calledTotal
		if verdict <= seemingTotal {
			break
		}
	}
	if doubted != none && found == len(rows) {
		l.notef("If %s only sums up the other cases, add %s.", l.shown(rows[doubted]), skipOption(rows[doubted:]...))
	}
	return found
}

// What a row near the bottom may be.
const (
	aCase        = iota
	seemingTotal // a case, unless the user knows better
	statistic    // such as a t-test, if there is a summary above it
	calledTotal  // though its numbers do not show it
	summary
)

// judgeSummary is told whether a row further down is called a total.
func (l *layout) judgeSummary(above []row, r row, named bool) int {
	p := l.profile(r)
	if p.values == 0 {
		return aCase
	}
	isTotal, isOther, unlabelled := l.isCalledTotal(above, r), slices.Contains(otherLabels, labelOf(p)), l.cell(r, l.start(above[len(above)-1])) == ""
	var sums agreement
	if isTotal || len(above) <= mostChecked {
		sums = l.agreementOf(above, r, !isTotal && !r.afterGap)
	}
	switch {
	case sums.isBeyondChance(unlabelled), isTotal && (p.words > 0 || r.afterGap || sums.isLikely()), r.afterGap && (named && isOther || unlabelled && sums.isLikely()):
		return summary
	case isTotal:
		return calledTotal
	case sums.isSuspect(unlabelled), slices.Contains(totalLabels, labelOf(p)):
		return seemingTotal
	case isOther, p.filled < l.filled,
		len(above) <= mostChecked && l.agreementOf(above[:len(above)-1], r, true).isBeyondChance(false): // deviations under means
		return statistic
	}
	return aCase
}

// isCalledTotal does not go by a label that the cases use too: "average" may be a level, and M a sex.
func (l *layout) isCalledTotal(above []row, r row) bool {
	p := l.profile(r)
	if !slices.Contains(totalLabels, labelOf(p)) && p.first != "M" {
		return false
	}
	return r.afterGap || !slices.ContainsFunc(above[max(0, len(above)-sampleRows):], func(other row) bool {
		first := l.profile(other).first
		return first == p.first || len(p.first) == 1 && len(first) == 1 && notation.KindOf(first) == notation.Word
	})
}

// labelOf is the first word of a row.
func labelOf(p profile) string {
	label := strings.TrimPrefix(strings.ToLower(p.first), "grand ") + " "
	return label[:strings.IndexAny(label, " .:")]
}

// takeSubtotals takes out the cases that are labelled as one of the totals is: "Mean A" above "Mean B".
func (l *layout) takeSubtotals(totals []row) (taken []row) {
	labels := lists.Map(totals, func(r row) string { return labelOf(l.profile(r)) })
	cases, group := l.cases[:0], 0
	for _, r := range l.cases {
		label := labelOf(l.profile(r))
		if slices.Contains(labels, label) && slices.Contains(totalLabels, label) && len(cases)-group <= mostChecked && l.agreementOf(cases[group:], r, false).isLikely() {
			taken = append(taken, r)
			group = len(cases)
		} else {
			cases = append(cases, r)
		}
	}
	l.cases = cases
	return taken
}
