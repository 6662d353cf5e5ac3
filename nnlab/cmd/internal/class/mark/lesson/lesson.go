// Package lesson decides what is run and read for a hand-in. It finds each of the lesson's
// cells in the student's notebook, and joins the student's answers to the teacher's lines.
// It runs nothing.
package lesson

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// SettingTag marks a cell of the lesson whose constants and variables a student may change.
const SettingTag = "setting"

// Lesson is a solution notebook, read for marking.
type Lesson struct {
	Title string
	Steps []*Step
	// Points says what a check is worth, for each of the teacher's calls of nnlab.Show by its number.
	Points []float64

	solution    *ipynb.Notebook
	shownChecks int
	borrowed    map[string]bool // the packages and built-in names that the teacher's lines use
	hiddenLines []string
}

// Step is one cell of the lesson.
type Step struct {
	ipynb.Cell
	Blank   ipynb.Cell // as it is handed out
	Heading string     // the last one above it
	lines   []ipynb.Line

	given       []given         // the teacher's pieces of a code cell
	answerNames map[string]bool // what its solutions make
	assigned    map[string]bool // what they give a value
	// The keys of the teacher's declarations, with this cell's and without.
	declared, declaredAbove map[string]bool
}

// New reads a solution notebook.
func New(solution *ipynb.Notebook) (*Lesson, error) {
	student, err := solution.StudentCopy()
	if err != nil {
		return nil, err
	}
	if !solution.IsSolution() {
		return nil, errors.New("it has no solutions, so it is not the teacher's copy")
	}
	l := &Lesson{Title: solution.Title(), solution: solution, shownChecks: student.ChecksHandedOut(), borrowed: map[string]bool{}}
	reader, heading := codeReader{Lesson: l, declared: map[string]bool{}, made: map[string]bool{}, hidden: map[string]bool{}}, ""
	for i, c := range solution.Cells {
		s := &Step{Cell: c, declaredAbove: maps.Clone(reader.declared)}
		s.Blank, _ = c.Blank() // StudentCopy has found no fault
		s.lines, _ = c.Lines()
		for _, h := range c.Headings() {
			heading = h.Text
		}
		s.Heading = heading
		if err := reader.read(s); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		l.Steps = append(l.Steps, s)
	}
	return l, nil
}

// IsCode reports whether the step is a cell of Go.
func (s *Step) IsCode() bool { return s.Type == ipynb.Code && cells.IsGo(string(s.Source)) }

// IsAnswer reports whether the student has a part in the step.
func (s *Step) IsAnswer() bool { return s.Blank.AsksForAnswer() || s.HasTag(SettingTag) }

// IsWritten reports whether the step asks for an answer in words.
func (s *Step) IsWritten() bool { return s.Type != ipynb.Code && s.Blank.AsksForAnswer() }

// Model returns the model answer of a written step.
func (s *Step) Model() string { return strings.TrimSpace(ipynb.TextOf(s.lines, ipynb.Solution)) }

// Guidance returns the hidden text of a written step, which is for the marker alone.
func (s *Step) Guidance() string { return strings.TrimSpace(ipynb.TextOf(s.lines, ipynb.Hidden)) }

// Points returns what a written step is worth.
func (s *Step) Points() float64 { return pointsIn(s.lines) }

func pointsIn(lines []ipynb.Line) float64 {
	for _, line := range slices.Backward(lines) {
		if line.Points != nil {
			return *line.Points
		}
	}
	return 1
}

// Question returns what the lesson asks at a step.
func (l *Lesson) Question(at int) string {
	s := l.Steps[at]
	own := ipynb.Cell{Type: ipynb.Markdown, Source: ipynb.Text(strings.ReplaceAll(ipynb.TextOf(s.lines, ipynb.Given), ipynb.AnswerLabel, ""))}
	if question := own.Question(true); s.IsWritten() && question != "" {
		return question
	}
	for _, earlier := range slices.Backward(l.Steps[:at]) {
		if earlier.Type == ipynb.Markdown && !earlier.IsWritten() {
			return earlier.Blank.Question(s.IsWritten())
		}
	}
	return ""
}

// Open returns the lesson's cells with all but their hidden parts, or else as students get them.
func (l *Lesson) Open(withSolutions bool) (open []ipynb.Cell) {
	for _, s := range l.Steps {
		c := s.Blank
		if withSolutions {
			var lines []string
			for _, line := range s.lines {
				if line.Role != ipynb.Hidden && !line.IsMarker {
					lines = append(lines, line.Text)
				}
			}
			c.Source, c.Outputs, c.Attachments = ipynb.Text(strings.Join(lines, "\n")), s.Outputs, s.Attachments
		}
		open = append(open, c)
	}
	return open
}

// QuotesHidden reports whether an error message shows code that students must not see.
func (l *Lesson) QuotesHidden(message []string) bool {
	return slices.ContainsFunc(message, func(line string) bool {
		_, quoted, _ := strings.Cut(line, ":  ")
		quoted = strings.TrimSuffix(quoted, "…")
		return strings.Contains(line, hiddenPrefix) ||
			quoted != "" && slices.ContainsFunc(l.hiddenLines, func(hidden string) bool { return strings.HasPrefix(hidden, quoted) })
	})
}
