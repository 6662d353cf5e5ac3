package workbook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// formulas tells, by their formulas, the rows of a sheet that are not cases.
type formulas struct {
	summaries map[int]bool // by row
	widest    int          // the most cells in a row with typed values
	doubts    []string     // at most one
}

// judge returns whether a row sums up others, or is only formulas that were filled
// down past the last case.
func (f *formulas) judge(cells []cell, line grid.Line) (sumsUp, leftOver bool) {
	cells = slices.DeleteFunc(cells, func(c cell) bool { return c.column >= len(line.Cells) || line.Cells[c.column] == "" })
	if slices.ContainsFunc(cells, func(c cell) bool { return c.Formula == nil }) {
		f.widest = max(f.widest, len(cells))
	}
	typedNumbers := slices.ContainsFunc(cells, func(c cell) bool { return c.Formula == nil && line.Stored[c.column] })
	summing, runs := 0, false
	for _, c := range cells {
		if c.Formula != nil && (!typedNumbers || f.doubts == nil) && f.sumsUp(c, line.Number) {
			summing, runs = c.column+1, runs || running.MatchString(*c.Formula)
		}
	}
	sumsUp = summing > 0 && !typedNumbers && !runs
	if sumsUp {
		f.summaries[line.Number] = true
	} else if summing > 0 && f.doubts == nil {
		f.doubts = append(f.doubts, fmt.Sprintf("Cell %s is a formula over other cases, and was kept as a value; empty it if it only sums them up.", cellName(summing, line.Number)))
	}
	hasValue := slices.ContainsFunc(cells, func(c cell) bool { return c.Formula == nil || line.Cells[c.column] != "0" && c.Kind != "e" })
	return sumsUp, !sumsUp && !hasValue && len(cells) < f.widest
}

// running fits a formula that goes on from case to case: it counts on by one, or its range grows as it is filled down.
var running = regexp.MustCompile(`\+ ?1\)*$|\$\d+:\$?[A-Z]+\d`)

var reference = regexp.MustCompile(`(!?)\$?\b([A-Z]{1,3})\$?(\d+)\b(?::\$?([A-Z]{1,3})\$?(\d+))?`)

// sumsUp reports whether a formula takes several other cells of its own column, or
// nothing but rows that sum up.
func (f *formulas) sumsUp(c cell, row int) bool {
	own := lettersOf(c.column)
	references, inColumn, inSummaries := reference.FindAllStringSubmatch(*c.Formula, -1), 0, 0
	for _, found := range references {
		first, _ := strconv.Atoi(found[3])
		last, notRange := strconv.Atoi(found[5])
		switch {
		case found[1] != "": // another sheet
		case notRange == nil && found[2] == own && found[4] == own && (last < row || first > row):
			return true
		case notRange != nil && f.summaries[first]:
			inSummaries++
		case notRange != nil && found[2] == own:
			inColumn++
		}
	}
	return inColumn > 1 || inSummaries == max(1, len(references))
}
