package workbook

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// formulas tells, by their formulas, the rows of a sheet that are not cases.
type formulas struct {
	summaries map[int]bool // by row
	widest    int          // the most cells in a row with typed values
	doubt     string
}

// judge returns whether a row sums up others, or is only formulas that were filled
// down past the last case.
func (f *formulas) judge(row rowTypes, line grid.Line) (sumsUp, leftOver bool) {
	n := countsOf(row, line)
	if n.typed > 0 {
		f.widest = max(f.widest, n.filled)
	}
	summing, runs := 0, false
	for _, c := range row.cells {
		if c.source != "" && c.isFilled(line) && (n.typedNumbers == 0 || f.doubt == "") && f.sumsUp(c, row.number) {
			summing, runs = c.column+1, runs || running.MatchString(c.source)
		}
	}
	sumsUp = summing > 0 && n.typedNumbers == 0 && !runs
	if sumsUp {
		f.summaries[row.number] = true
	} else if summing > 0 && f.doubt == "" {
		f.doubt = fmt.Sprintf("Cell %s is a formula over other cases, and was kept as a value; empty it if it only sums them up.", cellName(summing, row.number))
	}
	return sumsUp, !sumsUp && n.typed+n.results == 0 && n.filled < f.widest
}

// counts is of the cells in a row. A result is that of a formula, unless it is 0 or an error.
type counts struct{ filled, typed, typedNumbers, results int }

func countsOf(row rowTypes, line grid.Line) (n counts) {
	for _, c := range row.cells {
		if !c.isFilled(line) {
			continue
		}
		n.filled++
		switch {
		case !c.formula && line.Stored[c.column]:
			n.typed, n.typedNumbers = n.typed+1, n.typedNumbers+1
		case !c.formula:
			n.typed++
		case line.Cells[c.column] != "0" && c.kind != "e":
			n.results++
		}
	}
	return n
}

func (c cellType) isFilled(line grid.Line) bool {
	return c.column < len(line.Cells) && line.Cells[c.column] != ""
}

// running fits a formula that goes on from case to case: it counts on by one, or its range grows as it is filled down.
var running = regexp.MustCompile(`\+ ?1\)*$|\$\d+:\$?[A-Z]+\d`)

var reference = regexp.MustCompile(`(!?)\$?\b([A-Z]{1,3})\$?(\d+)\b(?::\$?([A-Z]{1,3})\$?(\d+))?`)

// sumsUp reports whether a formula takes several other cells of its own column, or
// nothing but rows that sum up.
func (f *formulas) sumsUp(c cellType, row int) bool {
	own, _ := excelize.ColumnNumberToName(c.column + 1)
	references, inColumn, inSummaries := reference.FindAllStringSubmatch(c.source, -1), 0, 0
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
