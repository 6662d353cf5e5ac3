//go:build !nnlab_kernel

package backend

import (
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/display"
	"github.com/nnlab-go/course/nnlab/internal/handin"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/picture"
	"github.com/nnlab-go/course/nnlab/render"
)

func init() {
	Display.doWith(func(o Output) (Done, error) { return Done{}, display.Send(o.Figure, o.ID) })
	Save.doWith(func(f File) (Done, error) { return Done{}, render.Save(f.Figure, f.Path) })
	HandIn.doWith(func(s Student) (Done, error) { return Done{}, handin.Run(os.Getenv(ProgramEnv), s.Name, s.Format) })
	SaveReport.doWith(func(r Report) (Done, error) { return Done{}, render.SaveReport(r.Title, r.Author, r.Sections, r.Path) })
	Dataset.doWith(builtin.Table)
	Load.doWith(func(s Source) (dataset.Table, error) { return tablefile.Load(s.From, s.Options) })
	Paste.doWith(func(s Source) (dataset.Table, error) { return tablefile.Parse(s.From, s.Options) })
	SaveTables.doWith(func(t Tables) (Done, error) { return Done{}, tablefile.Save(t.Path, t.Sheets...) })

	Picture.doWith(picture.Load)
	Pictures.doWith(picture.LoadFolder)
	Drawing.doWith(func(f Fitted) (pattern.Pattern, error) { return picture.LoadDrawing(f.Path, f.Rows, f.Columns) })
	Drawings.doWith(func(f Fitted) ([]pattern.Pattern, error) { return picture.LoadDrawings(f.Path, f.Rows, f.Columns) })

	Digits.doWith(digits.Course)
	DigitVariants.doWith(digits.Variants)
}

// handlers holds each job's function. It gets a way to fill in its argument,
// and returns a pointer to its result.
var handlers = map[string]func(fill func(in any)) (out any, err error){}

func (j Job[In, Out]) doWith(f func(In) (Out, error)) {
	handlers[string(j)] = func(fill func(any)) (any, error) {
		var in In
		var out Out
		err := mistake.CatchAll(func() {
			fill(&in)
			out = mistake.Must(f(in))
		})
		return &out, err
	}
}

// Do does the job.
func (j Job[In, Out]) Do(in In) (Out, error) {
	out, err := handlers[string(j)](func(target any) { *target.(*In) = in })
	return *out.(*Out), err
}

// Serve does the jobs that a cell asks for. It returns as soon as the cell has
// ended, even in the middle of a job, since an interrupt must stop that too.
func Serve(requests io.Reader, replies io.Writer) error {
	// Collecting garbage would take a third of a small figure's time. This memory is
	// never touched, so it costs nothing, but it puts the first collection off.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	ended := make(chan error, 2)
	go func() {
		for {
			message, err := snapshot.Read(requests)
			if err != nil {
				ended <- err
				return
			}
			// A cell waits for each reply, so jobs never overlap.
			go func() {
				if err := answer(message, replies); err != nil {
					ended <- err
				}
			}()
		}
	}()
	if err := <-ended; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func answer(message *snapshot.Snapshot, replies io.Writer) error {
	var asked request
	if err := message.Root(0, &asked); err != nil {
		return err
	}
	var notes strings.Builder
	disk.Notes = &notes
	out, err := handlers[asked.job](func(in any) {
		if os.Chdir(asked.folder) != nil && asked.job != string(Display) {
			mistake.Panicf("the folder that this cell works in is gone: choose another with os.Chdir")
		}
		mistake.Check(message.Root(1, in))
	})
	r := reply{notes: notes.String()}
	if err != nil {
		r.failure = err.Error()
		r.bug, _ = errors.AsType[*mistake.Bug](err)
	} else if asked.job == string(Load) {
		debug.FreeOSMemory() // what reading took, before the cell needs room for its copy
	}
	return snapshot.Write(replies, &r, out)
}
