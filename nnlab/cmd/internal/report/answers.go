package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// A cell is a notebook's cell, and whose it is.
type cell struct {
	ipynb.Cell
	text     string // less the markers of solutions
	headings []heading
	solution bool // it had markers
	lesson   bool // it is known to hold nothing of the student's
	own      bool // it is known to be the student's, or to be meant for an answer
}

type heading struct {
	level int
	text  string
}

func cellsOf(nb *ipynb.Notebook) []cell {
	cells := make([]cell, len(nb.Cells))
	for i, c := range nb.Cells {
		cells[i].Cell = c
		cells[i].text, cells[i].solution = c.WithoutMarkers()
		if c.Type == ipynb.Markdown {
			cells[i].headings = headingsIn(cells[i].text)
		}
	}
	fromSolution, handedOut := isSolution(cells), slices.ContainsFunc(cells, cell.HandedOut)
	for i := range cells {
		c := &cells[i]
		c.lesson = !c.isExercise() && (fromSolution || c.Untouched() || c.onlyHandsIn() || strings.TrimSpace(c.text) == "")
		c.own = c.isExercise() || handedOut && !c.lesson
		if c.Type == ipynb.Markdown && !c.lesson {
			c.text = withProductsAsTyped(c.text)
		}
	}
	return cells
}

// verbatimOrProduct matches code or a formula, or else stars between two operands.
var verbatimOrProduct = regexp.MustCompile("(?ms)```.*?```|~~~.*?~~~|`[^`]*`|^(?:    |\t)[^\n]*|" +
	`\$\$.*?\$\$|\$[^$\n]*\$|\\begin\{.*?\\end\{|([\pL\pN)](?:\*[\pL\pN(]|\*\*\pN)+)`)

// withProductsAsTyped escapes the stars of 4*3 + 3*2, which Markdown would take for italics.
func withProductsAsTyped(markdown string) string {
	return verbatimOrProduct.ReplaceAllStringFunc(markdown, func(match string) string {
		if product := verbatimOrProduct.FindStringSubmatch(match)[1]; product == "" {
			return match
		}
		return strings.ReplaceAll(match, "*", `\*`)
	})
}

func isSolution(cells []cell) bool {
	return slices.ContainsFunc(cells, func(c cell) bool { return c.solution }) && !slices.ContainsFunc(cells, cell.HandedOut)
}

func (c cell) isExercise() bool { return c.solution || c.AsksForAnswer() }

func (c cell) neverRan() bool {
	return c.Type == ipynb.Code && strings.TrimSpace(c.text) != "" && !c.Ran() && !c.onlyHandsIn()
}

func (c cell) unanswered() bool {
	return c.Type == ipynb.Markdown && c.AsksForAnswer() && c.Untouched()
}

var handInCell = regexp.MustCompile(`^\s*%%\s*nnlab\.HandIn\("[^"]*", *"[^"]*"\)\s*$`)

func (c cell) onlyHandsIn() bool { return c.Type == ipynb.Code && handInCell.MatchString(c.text) }

var headingLine = regexp.MustCompile(`^ {0,3}(#{1,6}) +(.*\S)`)

func headingsIn(markdown string) (headings []heading) {
	inCode := false
	for line := range strings.Lines(markdown) {
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			inCode = !inCode
		} else if match := headingLine.FindStringSubmatch(line); match != nil && !inCode {
			headings = append(headings, heading{len(match[1]), match[2]})
		}
	}
	return headings
}

// answersAmong returns what is handed in: every cell that is not known to be the
// lesson's, under the lesson's headings. Within an exercise the outputs of the
// lesson's cells stay too, since answers speak of them and they may show the student's net.
func answersAmong(cells []cell) (kept []cell) {
	var waiting []heading // those under which nothing has been kept yet
	inExercise := false
	for i, c := range cells {
		if i == 0 || c.startsSection() {
			inExercise = holdsExercise(cells[i:])
		}
		for _, h := range c.headings {
			waiting = slices.DeleteFunc(waiting, func(earlier heading) bool { return earlier.level >= h.level })
			if c.lesson && (i > 0 || h.level > 1) { // the first is the title
				waiting = append(waiting, h)
			}
		}
		if c.lesson && (!inExercise || c.onlyHandsIn() || len(c.Outputs) == 0 && !c.neverRan()) {
			continue
		}
		for _, h := range waiting {
			kept = append(kept, cell{Cell: ipynb.Cell{Type: ipynb.Markdown}, text: strings.Repeat("#", h.level) + " " + h.text})
		}
		waiting = nil
		if c.lesson {
			c.text = "" // only its outputs stay
		}
		kept = append(kept, c)
	}
	return kept
}

func (c cell) startsSection() bool {
	return slices.ContainsFunc(c.headings, func(h heading) bool { return h.level <= 2 })
}

// holdsExercise reports whether the section with which cells starts asks for an answer.
func holdsExercise(cells []cell) bool {
	if end := slices.IndexFunc(cells[1:], cell.startsSection); end >= 0 {
		cells = cells[:end+1]
	}
	return slices.ContainsFunc(cells, cell.isExercise)
}
