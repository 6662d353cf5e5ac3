package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// A message names an option only if it mends all places of the fault, and not just the first.

// The most values that a message lists for Missing, and the most lines for Skip.
const mostStrays, mostSkipped = 3, 12

// Option writes an option of the loader as a cell and as the command take it:
// nnlab.ShortRows() or --short-rows.
func Option(name string, values ...any) string {
	flag := "--" + strings.ToLower(strings.NewReplacer("Rows", "-rows", "Names", "-names", "NoH", "no-h").Replace(name))
	written := lists.Map(values, func(value any) string { return fmt.Sprintf("%#v", value) })
	if name == "Skip" {
		flag += "=" + strings.Join(written, ",")
	} else if len(values) > 0 {
		flag += "=" + strings.Join(written, " "+flag+"=")
	}
	return fmt.Sprintf("nnlab.%s(%s) or %s", name, strings.Join(written, ", "), flag)
}

func skipOption(rows ...row) string {
	return Option("Skip", lists.Map(rows, func(r row) any { return int(r.line) })...)
}

// orAdd goes on from what the user can do in the file to the options that apply.
func orAdd(mend string, options []string) string {
	return strings.Join(append([]string{mend}, options...), ", or add ")
}

// untilAdvice ends the table above its footer, and above any totals, which Until would keep.
func (l *layout) untilAdvice() string {
	if l.until == 0 {
		above := layout{survey: l.survey, cases: slices.Clone(l.cases[:l.footer])}
		above.passBottom()
		l.until = int(above.cases[len(above.cases)-1].line)
	}
	return fmt.Sprintf("%s if the table ends above %s", Option("Until", l.until), l.shown(l.cases[l.footer]))
}

// aboutStrays says where a column of numbers has words, and what to do.
func (l *layout) aboutStrays(c *column) string {
	places := lists.Map(c.strays[:min(len(c.strays), mostStrays)], func(i int) string { return l.has(i, c) })
	if more := c.words - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more are no numbers", more))
	}
	var options []string
	if c.strays[0] >= l.footer {
		options = append(options, l.untilAdvice())
	}
	if top := l.cases[:c.words]; c.words <= mostHeadings && c.strays[len(c.strays)-1] == c.words-1 &&
		!slices.ContainsFunc(top, func(r row) bool { return l.profile(r).values > 0 }) {
		options = append(options, skipOption(top...)+" if that is a further heading")
	}
	strays := lists.Map(c.strays, func(i int) any { return l.cell(l.cases[i], c.position) })
	if len(strays) <= mostStrays && !slices.ContainsFunc(strays, func(cell any) bool { return notation.KindOf(cell.(string)) == notation.Code }) {
		options = append(options, Option("Missing", strays...)+" if that stands for a missing value")
	}
	return strings.Join(places, ", ") + "; " + orAdd("correct that in the file", options)
}

// checkWidths refuses lines that have another number of values than there are names.
func (l *layout) checkWidths(names []string, o dataset.Options) error {
	least, against := len(names), "the other lines have"
	if l.names != nil {
		against = fmt.Sprintf("the names on %s call for", l.place(*l.names))
		for least > 0 && names[least-1] == "" {
			least--
		}
	}
	faulty := lists.Filter(l.cases, func(r row) bool { return l.reach(r) > len(names) || int(r.width) < least && !o.ShortRows })
	if len(faulty) == 0 {
		return nil
	}
	return fmt.Errorf("%s has %s but %s %d: %s", l.shown(faulty[0]), words.Count(int(faulty[0].width), "value"), against, len(names), l.aboutWidths(faulty, len(names), o))
}

func (l *layout) aboutWidths(faulty []row, width int, o dataset.Options) string {
	r, mend := faulty[0], "mend that line"
	var options []string
	if l.footer < len(l.cases)-1 && r.line >= l.cases[l.footer].line {
		options = append(options, l.untilAdvice())
		if l.cases[l.footer].afterGap { // so the block is no part of the table
			return orAdd(mend, options)
		}
	}
	switch {
	case int(r.width) > width || l.names == nil && l.profile(r).values == 0:
		mend = fmt.Sprintf("put quotation marks round any text or decimal number that holds %q", string(l.Separator))
	case l.Unfinished && r.line == l.lastLine:
		mend = "the file seems cut short, so save or download it again"
	case !slices.ContainsFunc(faulty, func(r row) bool { return int(r.width) > width }):
		options = append(options, Option("ShortRows")+" if it is the last values that are missing")
	}
	if l.names != nil && !o.RowNames && !slices.ContainsFunc(l.cases, func(r row) bool { return int(r.width) != width+1 }) {
		options = append(options, Option("RowNames")+" if each line starts with a row name")
	}
	if len(faulty) <= mostSkipped && len(faulty) < len(l.cases) {
		options = append(options, skipOption(faulty...)+" to leave out what does not fit")
	}
	return orAdd(mend, options)
}
