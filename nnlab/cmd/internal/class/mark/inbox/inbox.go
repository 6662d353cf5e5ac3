// Package inbox finds the hand-ins in a download from Moodle, Canvas or a mailbox, and says
// whose each is. It accounts for every file, and runs nothing.
package inbox

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
)

// Options says how to read a download.
type Options struct {
	Scratch string   // a folder to unpack into, which must last while the hand-ins are used
	Ignore  []string // the teacher's own files and folders, should they lie among the hand-ins
	Lesson  string   // the path of the solution, after which reports are named
	// Judge says why a notebook cannot be marked, or else whether it has any answer.
	Judge func(*ipynb.Notebook) (problem string, answered bool)
}

// Inbox is a download, sorted out.
type Inbox struct {
	Students []book.Student // each with the position of a hand-in
	HandIns  []*HandIn      // those that count
	Files    []book.File
}

// Read reads a folder, a zip file or a single hand-in.
func Read(ctx context.Context, from string, o Options) (*Inbox, error) {
	files, err := gather(ctx, from, o)
	if err != nil {
		return nil, err
	}
	var handIns []*HandIn
	var strays []*file
	for _, f := range files {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if isDebris(f.Path) {
			f.fate = "left by a program"
		} else if h := f.read(o.Judge); h != nil {
			handIns = append(handIns, h)
		} else {
			strays = append(strays, f)
		}
	}
	r := roster{lesson: strings.TrimSuffix(path.Base(o.Lesson), ".ipynb")}
	r.enrol(handIns)
	for _, f := range strays {
		r.placeStray(f)
	}
	box := &Inbox{}
	slices.SortStableFunc(r.students, func(a, b *student) int { return cmp.Compare(book.Fold(a.Name), book.Fold(b.Name)) })
	for _, s := range r.students {
		box.Students = append(box.Students, box.settle(s))
	}
	for _, f := range files {
		box.Files = append(box.Files, book.File{Path: f.Path, Fate: f.fate, IsStray: f.isStray})
	}
	return box, nil
}

// settle chooses the hand-in that counts for a student, and flags the others.
func (box *Inbox) settle(s *student) book.Student {
	s.Work = book.NoWork
	if s.claims == nil {
		s.flag("handed in no notebook or report")
		return s.Student
	}
	slices.SortStableFunc(s.claims, func(a, b claim) int { return compare(b, a) })
	best := s.claims[0]
	for _, c := range s.claims {
		switch {
		case c.problem != "":
			c.fate = c.problem
			s.flag("%s (%s)", c.problem, path.Base(c.Path))
		case c.cells != best.cells:
			c.fate = cmp.Or(c.fate, "not marked: another hand-in counts for "+s.Name)
			if c.own || !best.own { // a partner's version is on the partner's row
				s.flag("more than one hand-in: marked %s, and not %s", best.Path, c.Path)
			}
		default:
			c.fate = cmp.Or(c.fate, "the same as another hand-in of "+s.Name)
		}
		if c.edited {
			s.flag("the DOCX was edited after it was made, and only its notebook is marked: read %s", c.Path)
		}
	}
	if best.problem != "" {
		return s.Student
	}
	if !slices.Contains(box.HandIns, best.HandIn) {
		box.HandIns, best.fate, best.beside = append(box.HandIns, best.HandIn), "marked", map[string]*file{}
	}
	s.Work, s.Partners = slices.Index(box.HandIns, best.HandIn), best.partners
	s.Flags = append(best.flags, s.Flags...)
	for _, f := range s.strays {
		if parcel.IsData(f.Path) && f.problem == "" {
			best.beside[nameFrom(best.Path, f.Path)] = f
		}
	}
	return s.Student
}

// nameFrom returns the name by which a notebook would load a file that was handed in with it.
func nameFrom(notebook, other string) string {
	if inside, ok := strings.CutPrefix(other, path.Dir(notebook)+"/"); ok {
		other = inside
	} else {
		other = path.Base(other)
	}
	if upload, ok := uploadOf(other); ok {
		return upload.rest
	}
	return other
}

var (
	late       = regexp.MustCompile(`(?i)(^|\PL)(late|resub\w*)(\PL|$)`)
	copyNumber = regexp.MustCompile(`\s*\((\d+)\)$`)
)

// compare puts last the hand-in that should count: one that can be marked, has answers,
// is the student's own and not a partner's, and is the latest.
func compare(a, b claim) int {
	by := func(merit func(claim) bool) int { return cmp.Compare(fmt.Sprint(merit(a)), fmt.Sprint(merit(b))) }
	made := 0
	if !a.made.IsZero() && !b.made.IsZero() {
		made = a.made.Compare(b.made)
	}
	return cmp.Or(
		by(func(c claim) bool { return c.problem == "" }), by(func(c claim) bool { return c.answered }), by(func(c claim) bool { return c.own }),
		by(func(c claim) bool { return late.MatchString(c.Path) }), made,
		cmp.Compare(copyNumber.FindString(stem(a.Path)), copyNumber.FindString(stem(b.Path))), a.modified.Compare(b.modified), cmp.Compare(a.Path, b.Path))
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }
