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
	headings []ipynb.Heading
	solution bool // it had markers
	lesson   bool // it is known to hold nothing of the student's
	own      bool // it is known to be the student's, or to be meant for an answer
}

func cellsOf(nb *ipynb.Notebook) []cell {
	cells := make([]cell, len(nb.Cells))
	for i, c := range nb.Cells {
		cells[i].Cell = c
		cells[i].text, cells[i].solution = c.WithoutMarkers()
		cells[i].headings = c.Headings()
	}
	fromSolution, handedOut := nb.IsSolution(), slices.ContainsFunc(cells, cell.HandedOut)
	for i := range cells {
		c := &cells[i]
		c.lesson = !c.isExercise() && (fromSolution || c.Untouched() || c.onlyHandsIn() || strings.TrimSpace(c.text) == "")
		c.own = c.isExercise() || handedOut && !c.lesson
	}
	return cells
}

func (c cell) isExercise() bool { return c.solution || c.AsksForAnswer() }

func (c cell) neverRan() bool {
	return c.Type == ipynb.Code && strings.TrimSpace(c.text) != "" && !c.Ran() && !c.onlyHandsIn()
}

func (c cell) unanswered() bool {
	return c.Type == ipynb.Markdown && c.AsksForAnswer() && c.Untouched()
}

var handInCell = regexp.MustCompile(`^\s*%%\s*nnlab\.HandIn\(("[^"]*", *)+"[^"]*"\)\s*$`)

func (c cell) onlyHandsIn() bool { return c.Type == ipynb.Code && handInCell.MatchString(c.text) }

// answersAmong returns what is handed in: every cell that is not known to be the
// lesson's, under the lesson's headings and questions. Within an exercise the outputs of the
// lesson's cells stay too, since answers speak of them and they may show the student's net.
func answersAmong(cells []cell) (kept []cell) {
	var waiting []ipynb.Heading // those under which nothing has been kept yet
	inExercise, questions := false, questionsAmong(cells)
	for i, c := range cells {
		if i == 0 || c.startsSection() {
			inExercise = holdsExercise(cells[i:])
		}
		for _, h := range c.headings {
			waiting = slices.DeleteFunc(waiting, func(earlier ipynb.Heading) bool { return earlier.Level >= h.Level })
			if c.lesson && (i > 0 || h.Level > 1) { // the first is the title
				waiting = append(waiting, h)
			}
		}
		if c.lesson && questions[i] == "" && len(c.BenchWorks()) == 0 && (!inExercise || c.onlyHandsIn() || len(c.Outputs) == 0 && !c.neverRan()) {
			continue
		}
		for _, h := range waiting {
			kept = append(kept, cell{Cell: ipynb.Cell{Type: ipynb.Markdown}, text: strings.Repeat("#", h.Level) + " " + h.Text, headings: []ipynb.Heading{h}})
		}
		waiting = nil
		if c.lesson {
			c.text = questions[i] // of code, only the outputs stay
		}
		kept = append(kept, c)
	}
	return kept
}

// questionsAmong returns, by their positions, the lesson's texts that stand last before an answer.
func questionsAmong(cells []cell) map[int]string {
	questions, last := map[int]string{}, -1
	for i, c := range cells {
		written := c.Type == ipynb.Markdown
		switch {
		case written && c.lesson && strings.TrimSpace(c.text) != "":
			last = i
		case !c.isExercise() || last < 0 || questions[last] != "":
		case written && c.asksItsOwnQuestion():
		default:
			questions[last] = cells[last].Question(written)
		}
	}
	return questions
}

// asksItsOwnQuestion looks only above the label, since the student's answer may have italics too.
func (c cell) asksItsOwnQuestion() bool {
	above, _, hasLabel := strings.Cut(c.text, ipynb.AnswerLabel)
	return hasLabel && strings.TrimSpace(above) != ""
}

// whoseOutput is the line that tells the student's figures from the lesson's, if the cell has any.
func (c cell) whoseOutput() string {
	hasFigure := slices.ContainsFunc(c.Outputs, func(o ipynb.Output) bool {
		html := o.Data.Text("text/html")
		return strings.Contains(html, "<img") || strings.Contains(html, "<table") || pictureIn(o.Data) != ""
	})
	switch {
	case hasFigure && c.own:
		return "From the student's own code:"
	case hasFigure && c.lesson && len(c.BenchWorks()) == 0:
		return "From the lesson:"
	}
	return ""
}

// currentOutputs leaves out the verdicts on code that has been changed since.
func (c cell) currentOutputs() []ipynb.Output {
	return slices.DeleteFunc(slices.Clone(c.Outputs), c.Outdates)
}

func (c cell) startsSection() bool {
	return slices.ContainsFunc(c.headings, func(h ipynb.Heading) bool { return h.Level <= 2 })
}

// holdsExercise reports whether the section with which cells starts asks for an answer.
func holdsExercise(cells []cell) bool {
	if end := slices.IndexFunc(cells[1:], cell.startsSection); end >= 0 {
		cells = cells[:end+1]
	}
	return slices.ContainsFunc(cells, cell.isExercise)
}
