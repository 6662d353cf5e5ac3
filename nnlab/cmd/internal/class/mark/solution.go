package mark

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/figure"
)

// A question is one of the gradebook's, and where it is in the lesson.
type question struct {
	book.Question
	step  int
	check checkPlace
}

// A checkPlace tells one check from all others. A call in a loop has several turns.
type checkPlace struct{ call, position, turn int }

func placesOf(verdicts []sandbox.Verdict) []checkPlace {
	places, turns := make([]checkPlace, len(verdicts)), map[checkPlace]int{}
	for i, v := range verdicts {
		place := checkPlace{call: v.Call, position: v.Position}
		places[i] = checkPlace{v.Call, v.Position, turns[place]}
		turns[place]++
	}
	return places
}

// mayMatter matches a program that could give a verdict or write a file.
var mayMatter = regexp.MustCompile(`exercise|Verdict|Save|"os"`)

// runSolution finds the questions: the checks are the calls that give the solution a verdict.
// It also finds the lesson's cells that only show something, which no hand-in need run.
func (m *Marker) runSolution(ctx context.Context) error {
	folder, solved := filepath.Dir(m.Solution), m.Lesson.Open(true)
	m.handedOut, _ = parcel.FilesNamedIn(m.Lesson.Open(false), folder)
	own, _ := parcel.FilesNamedIn(solved, folder)
	s, err := m.newSession(ctx, own)
	if err != nil {
		return err
	}
	m.idle = map[int]bool{}
	for at, step := range m.Lesson.Steps {
		if step.IsWritten() {
			pictures, err := m.picturesFor(at, func(at int) []picturedCell { return []picturedCell{{solved[at], true}} }, own)
			if err != nil {
				return err
			}
			m.add(question{step: at, Question: book.Question{Written: true, Points: step.Points(), Model: step.Model(), Guidance: step.Guidance(), Pictures: pictures}})
		}
		if !step.IsCode() {
			continue
		}
		o := s.run(at+1, m.Lesson.Join(step, string(solved[at].Source), true).Source, func(p cells.Program) bool {
			return len(p.Declared) == 0 && !mayMatter.MatchString(p.Source)
		})
		if err := cmp.Or(s.failure, m.addChecks(at, o)); err != nil {
			return err
		}
		m.idle[at] = !step.IsAnswer() && o.verdicts == nil && !o.wrote
	}
	if len(m.questions) == 0 {
		return fmt.Errorf("%s has no check and no written answer, so there is nothing to mark", m.Solution)
	}
	return nil
}

func (m *Marker) addChecks(at int, o outcome) error {
	if o.trouble != "" {
		return fmt.Errorf("cell %d of %s does not run in the sandbox, so nothing was marked (a slow cell needs a longer --timeout):\n%s", at+1, m.Solution, strings.Join(o.error, "\n"))
	}
	for i, place := range placesOf(o.verdicts) {
		v := o.verdicts[i]
		if v.Outcome != figure.Passed {
			return fmt.Errorf("cell %d of %s does not pass its own check, so nothing was marked:\n%s", at+1, m.Solution, v)
		}
		m.add(question{step: at, check: place, Question: book.Question{Name: v.Exercise, Points: m.Lesson.Points[place.call], Model: m.Lesson.Steps[at].Model()}})
	}
	return nil
}

// number matches the start of a heading such as "3.4 Cues" or "Exercise 2: settling".
var number = regexp.MustCompile(`^(\pL+ )?\pL?\d[\w.]*\b`)

// add gives a question an id that outlasts edits elsewhere, and a name of its own.
func (m *Marker) add(q question) {
	step, earlier := m.Lesson.Steps[q.step], 0
	for _, other := range m.questions {
		if other.step == q.step {
			earlier++
		}
	}
	q.ID, q.Asks = fmt.Sprint(cmp.Or(step.ID, fmt.Sprint(q.step)), "-", earlier), m.Lesson.Question(q.step)
	heading := strings.NewReplacer("`", "", "*", "").Replace(cmp.Or(number.FindString(step.Heading), step.Heading, "Question"))
	if q.Written {
		q.Name = heading + " (written)"
	}
	name := cmp.Or(q.Name, heading)
	q.Name = name
	isTaken := func(name string) bool {
		return slices.Contains(book.FixedColumns, name) || slices.ContainsFunc(m.questions, func(other question) bool { return other.Name == name })
	}
	for n := 2; isTaken(q.Name); n++ {
		q.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	m.questions = append(m.questions, q)
}
