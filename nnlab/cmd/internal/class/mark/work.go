package mark

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/lesson"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/figure"
)

// A marking is the work of marking one hand-in.
type marking struct {
	*session
	book.Work
	match *lesson.Match
}

// markWork marks one hand-in, and says whether anything had to be run for that.
func (m *Marker) markWork(ctx context.Context, p *parcel.Parcel, beside parcel.Files) (work book.Work, fresh bool, err error) {
	s, err := m.newSession(ctx, beside, p.Files, m.handedOut)
	if err != nil {
		return work, false, err
	}
	match := m.Lesson.Match(p.Notebook)
	s.plan.Add(m.rehearse(ctx, match)...)
	w := newMarking(s, match)
	w.flagNotebook(p)
	for at, step := range m.Lesson.Steps {
		w.runCellsAt(at)
		if step.IsWritten() {
			err = w.readWritten(at, p.Files)
		}
		if err := cmp.Or(err, s.failure); err != nil {
			return work, false, err
		}
	}
	return w.Work, s.fresh, nil
}

func newMarking(s *session, match *lesson.Match) *marking {
	return &marking{session: s, Work: book.Work{Answers: make([]book.Answer, len(s.questions))}, match: match}
}

// rehearse returns the programs that a hand-in will have if all its cells succeed.
func (m *Marker) rehearse(ctx context.Context, match *lesson.Match) []cells.Program {
	w := newMarking(&session{machine: machine{Marker: m, ctx: ctx, rehearses: true}}, match)
	for at := range m.Lesson.Steps {
		w.runCellsAt(at)
	}
	return w.rehearsed
}

// runCellsAt runs the cells that the student has added above a step, and then the step if it is code.
func (w *marking) runCellsAt(at int) {
	step := w.Lesson.Steps[at]
	for _, c := range w.match.Parts[at].Added {
		w.runOwn(w.Lesson.Added(step, string(c.Source)), step)
	}
	if step.IsCode() {
		w.markCode(at)
	}
}

func (w *marking) flag(format string, args ...any) {
	if flag := fmt.Sprintf(format, args...); !slices.Contains(w.Flags, flag) {
		w.Flags = append(w.Flags, flag)
	}
}

// lowLevel matches the packages with which a cell could meddle with the checks that share its process.
var lowLevel = regexp.MustCompile(`\b(unsafe|syscall|unix)\.[A-Z]|"(unsafe|syscall|golang.org/x/sys/unix)"|\b(UnsafePointer|WriteHeapDump|NewFile)\b`)

func (w *marking) flagNotebook(p *parcel.Parcel) {
	if w.match.IsOtherVersion {
		w.flag("an earlier or other version of the notebook")
	}
	if p.LeftOut != nil {
		w.flag("too large to be carried: %.200s", strings.Join(p.LeftOut, ", "))
	}
	for _, c := range p.Notebook.Cells {
		if _, hasSolution := c.WithoutMarkers(); hasSolution {
			w.flag("has the markers of the teacher's solution")
		}
		if found := lowLevel.FindString(string(c.Source)); found != "" && c.Type == ipynb.Code {
			w.flag("has low-level code that no exercise needs: read it")
		}
	}
}

// runOwn runs code that is wholly the student's.
func (w *marking) runOwn(c lesson.Cell, near *lesson.Step) {
	if c.ChangedGiven && !w.match.IsOtherVersion {
		w.flag("under “%s”, the lesson's code was changed, so the teacher's was used", near.Heading)
	}
	if c.Overwrites != "" {
		w.flag("under “%s”, added code changes %s, a variable of the lesson", near.Heading, c.Overwrites)
	}
	if o := w.runAdded(c.Source); o.trouble != "" {
		w.flag("under “%s”, an added cell %s", near.Heading, o.trouble)
	}
}

func (w *marking) markCode(at int) {
	step, part := w.Lesson.Steps[at], w.match.Parts[at]
	answer := string(step.Blank.Source)
	if step.IsAnswer() && part.Cells != nil {
		answer = part.Text
	}
	joined, o := w.runStep(at, answer)
	if !step.IsAnswer() && part.Cells != nil {
		own := w.Lesson.AddedTo(step, part.Text)
		// What such a cell makes is used further on, so the student may have answered about another net.
		own.ChangedGiven = own.ChangedGiven || !w.idle[at] && w.Lesson.Join(step, part.Text, false).ChangedGiven
		w.runOwn(own, step)
	}
	places, names, lost := placesOf(o.verdicts), []string{}, false
	for i, q := range w.questions {
		if q.step != at {
			continue
		}
		w.Answers[i] = book.Answer{Text: fmt.Sprintf("%.5000s", strings.TrimSpace(part.Text)), Outcome: figure.Failed, Message: "The check gave no verdict on this answer."}
		switch found := slices.Index(places, q.check); {
		case o.trouble != "":
			w.Answers[i].Message = o.message()
		case found >= 0:
			w.Answers[i].Outcome, w.Answers[i].Message = o.verdicts[found].Outcome, fmt.Sprintf("%.1000s", o.verdicts[found].Message)
		default:
			w.flag("%s: the check gave no verdict", q.Name)
		}
		names, lost = append(names, q.Name), lost || w.Answers[i].Outcome != figure.Passed
	}
	where := "under “" + step.Heading + "”"
	if len(names) > 0 {
		where = names[0]
	}
	joined.ChangedCheck = joined.ChangedCheck && (lost || !w.match.IsOtherVersion) // the version may explain it
	for _, remark := range remarksOn(step, part, joined, o, lost) {
		w.flag("%s: %s", where, remark)
	}
}

// remarksOn returns what the teacher should know of a code cell. Lost says that it cost a point.
func remarksOn(step *lesson.Step, part lesson.Part, joined lesson.Cell, o outcome, lost bool) (remarks []string) {
	if o.trouble != "" && (step.IsAnswer() || lost) {
		remarks = append(remarks, "the cell "+o.trouble)
	}
	if step.Blank.AsksForAnswer() && part.Cells == nil {
		remarks = append(remarks, "the cell is missing")
	}
	if joined.ChangedCheck {
		remarks = append(remarks, "the check was changed, so the teacher's was used")
	}
	if joined.ChangedGiven && lost {
		remarks = append(remarks, "a given line was changed, so the teacher's was used")
	}
	if joined.Overwrites != "" {
		remarks = append(remarks, "the answer changes "+joined.Overwrites+", a variable of the lesson")
	}
	if part.Versions > 1 {
		remarks = append(remarks, fmt.Sprintf("%d different answers, of which the original cell's or else the first was marked", part.Versions))
	}
	return remarks
}

func (w *marking) readWritten(at int, files parcel.Files) error {
	i := slices.IndexFunc(w.questions, func(q question) bool { return q.step == at })
	part := w.match.Parts[at]
	if part.Cells == nil && part.Text == "" {
		w.flag("%s: the cell is missing", w.questions[i].Name)
	}
	const longest = 20_000
	if len(part.Text) > longest {
		w.flag("%s: only the first %d letters are shown", w.questions[i].Name, longest)
	}
	pictures, err := w.picturesFor(at, func(at int) (pictured []picturedCell) {
		part := w.match.Parts[at]
		for _, c := range part.Added {
			pictured = append(pictured, picturedCell{c, true})
		}
		for _, c := range part.Cells {
			if step := w.Lesson.Steps[at]; step.IsAnswer() || step.IsCode() {
				pictured = append(pictured, picturedCell{c, step.IsAnswer() || c.Source != step.Blank.Source})
			}
		}
		return pictured
	}, files)
	w.Answers[i] = book.Answer{Text: fmt.Sprintf("%.*s", longest, part.Text), Pictures: pictures}
	return err
}
