// Package mark marks a class's hand-ins against a solution notebook.
//
// Package inbox finds the hand-ins and whose they are. Package lesson joins each student's
// answers to the teacher's cells, which are built here and run in package sandbox. The result
// goes to package book, which adds the marks given on the page of package review.
package mark

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/inbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/lesson"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Marker marks one class.
type Marker struct {
	Lesson   *lesson.Lesson
	Solution string // the path of its notebook
	Out      string // the folder for the results

	Builder   builds.Builder
	Sandbox   sandbox.Sandbox
	Goimports string
	// Progress is called after each hand-in. Reused counts those for which nothing had to be run.
	Progress func(done, reused, all int)

	store     store
	questions []question
	idle      map[int]bool // the steps of which only the declarations matter
	handedOut parcel.Files // the teacher's files that students have too
}

// Mark marks the hand-ins in a folder or zip file.
func (m *Marker) Mark(ctx context.Context, from string) (*book.Class, error) {
	m.store = store(filepath.Join(m.Out, book.OwnFolder, "runs"))
	unpacked := filepath.Join(m.Out, book.OwnFolder, "unpacked")
	if err := errors.Join(os.MkdirAll(string(m.store), 0o700), os.MkdirAll(book.PictureFolder(m.Out), 0o700), os.RemoveAll(unpacked)); err != nil {
		return nil, err
	}
	defer os.RemoveAll(unpacked)

	var box *inbox.Inbox
	start, starting := errgroup.WithContext(ctx)
	start.Go(func() error { return m.runSolution(starting) })
	start.Go(func() (err error) {
		box, err = inbox.Read(starting, from, inbox.Options{Scratch: unpacked, Ignore: []string{m.Out, m.Solution}, Lesson: m.Solution, Judge: m.judge})
		return err
	})
	if err := start.Wait(); err != nil {
		return nil, err
	}
	if len(box.Students) == 0 {
		return nil, fmt.Errorf("there is no hand-in in %s: one is a notebook, or the PDF, DOCX or HTML file that its last cell makes", from)
	}
	works, err := m.markAll(ctx, box.HandIns)
	if err != nil {
		return nil, err
	}
	class := &book.Class{
		Title: m.Lesson.Title, Students: box.Students, Files: box.Files, Works: works,
		Questions: lists.Map(m.questions, func(q question) book.Question { return q.Question }),
	}
	class.FindAlike()
	return class, nil
}

func (m *Marker) judge(nb *ipynb.Notebook) (problem string, answered bool) {
	const mostCells = 2000
	if len(nb.Cells) > mostCells {
		return fmt.Sprintf("the notebook has more than %d cells", mostCells), false
	}
	match := m.Lesson.Match(nb)
	if !match.Fits(nb.Title()) {
		return fmt.Sprintf("the wrong notebook: “%.100s”", nb.Title()), false
	}
	return "", match.IsAnswered()
}

// markAll marks as many at once as there are processors. Each is read again only when its turn comes.
func (m *Marker) markAll(ctx context.Context, handIns []*inbox.HandIn) ([]book.Work, error) {
	works := make([]book.Work, len(handIns))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	var done, reused int
	for i, h := range handIns {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			p, beside, err := h.Open()
			if err != nil {
				return fmt.Errorf("%s: %w", h.Path, err)
			}
			work, fresh, err := m.markWork(ctx, p, beside)
			if err != nil {
				return fmt.Errorf("%s: %w", h.Path, err)
			}
			works[i] = work
			counting.Lock()
			defer counting.Unlock()
			done++
			if !fresh {
				reused++
			}
			m.Progress(done, reused, len(handIns))
			return nil
		})
	}
	return works, group.Wait()
}
