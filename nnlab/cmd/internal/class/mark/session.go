package mark

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/lesson"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
)

// A session runs the cells of one notebook.
type session struct {
	machine
	cells.Session
	added int // how many cells of the student's own it has run
}

// newSession starts with some sets of files, of which the later count.
func (m *Marker) newSession(ctx context.Context, sets ...parcel.Files) (*session, error) {
	placed := map[string][]byte{}
	for _, files := range sets {
		for name, content := range files {
			if !path.IsAbs(name) {
				name = path.Join(sandbox.Work, name)
			}
			if parcel.IsData(name) && !strings.HasPrefix(path.Clean(name), sandbox.Kernel) {
				placed[path.Clean(name)] = content
			}
		}
	}
	files, err := m.store.save(placed)
	return &session{machine: machine{Marker: m, ctx: ctx, files: files}}, err
}

// An outcome is how one cell fared.
type outcome struct {
	verdicts []sandbox.Verdict
	trouble  string   // a few words, if it failed
	error    []string // as the kernel would say it
	wrote    bool
}

func never(cells.Program) bool  { return false }
func always(cells.Program) bool { return true }

// run runs a cell, unless skip says that only its declarations matter. Count numbers it.
func (s *session) run(count int, source string, skip func(cells.Program) bool) outcome {
	s.skip, s.result, s.wrote = skip, sandbox.Result{}, false
	report := s.Session.Run(cells.Read(fmt.Sprint(count), count, source), &s.machine)
	switch {
	case report.Error == nil:
		return outcome{verdicts: s.result.Verdicts, wrote: s.wrote}
	case s.result.Stopped != "":
		return outcome{trouble: string(s.result.Stopped), error: []string{"it " + string(s.result.Stopped)}}
	}
	return outcome{trouble: "failed", error: report.Error}
}

// runAdded numbers the student's own cells apart, so that the lesson's have the same numbers for everyone.
func (s *session) runAdded(source string) outcome {
	s.added++
	return s.run(len(s.Lesson.Steps)+s.added, source, never)
}

// runStep runs a step with an answer in it. A hidden check that cannot take the answer costs
// only the hidden checks. If the answer itself fails, the lesson still gets its own declarations.
func (s *session) runStep(at int, answer string) (lesson.Cell, outcome) {
	step, skip := s.Lesson.Steps[at], never
	if s.idle[at] {
		skip = func(p cells.Program) bool { return len(p.Declared) == 0 }
	}
	joined := s.Lesson.Join(step, answer, true)
	o := s.run(at+1, joined.Source, skip)
	if s.Lesson.QuotesHidden(o.error) {
		o = s.run(at+1, s.Lesson.Join(step, answer, false).Source, skip)
		if s.Lesson.QuotesHidden(o.error) {
			o.error = []string{"a hidden check could not use this answer"}
		}
	}
	if o.trouble != "" {
		s.run(at+1, s.Lesson.Join(step, string(step.Blank.Source), true).Source, always)
	}
	return joined, o
}

var (
	placeInJoined = regexp.MustCompile(`^\s*(cell \[\d+\], )?line \d+:  `)
	teachersShow  = regexp.MustCompile(lesson.ShowAt + `\(\d+\)`)
	cellNumber    = regexp.MustCompile(`([Cc]ell) \[\d+\]`)
)

// message tells a failure without the numbers of lines and cells, which are not the student's.
func (o outcome) message() string {
	var lines []string
	for _, line := range o.error[:min(len(o.error), 4)] {
		line = teachersShow.ReplaceAllString(placeInJoined.ReplaceAllString(line, "in: "), "nnlab.Show")
		lines = append(lines, fmt.Sprintf("%.300s", cellNumber.ReplaceAllString(line, "$1 above")))
	}
	return "The cell failed: " + strings.Join(lines, "\n")
}
