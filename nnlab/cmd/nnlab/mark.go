package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/lesson"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/review"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

type markCommand struct {
	From    string        `arg:"" name:"hand-ins" help:"A folder or zip file, as Moodle, Canvas or a mailbox gives it."`
	Against string        `required:"" placeholder:"SOLUTION" help:"The notebook with the solutions."`
	Out     string        `short:"o" required:"" placeholder:"DIR" help:"The folder for the results. Use it again for late hand-ins."`
	Sheet   string        `placeholder:"CSV" help:"Moodle's grading worksheet or Canvas's gradebook, to fill in."`
	Column  string        `placeholder:"NAME" help:"The sheet's column to fill in, where it has several."`
	Review  bool          `help:"Then open the page for written answers."`
	Timeout time.Duration `default:"30s" help:"The processor time that one cell may use."`
	Memory  int64         `default:"1000" help:"The megabytes of memory that one cell may use."`
	Disk    int64         `default:"100" help:"The megabytes of files and kept variables that a notebook may have."`
}

func (c markCommand) Run(ctx context.Context, s *install.Setup) error {
	m, sheet, err := c.read()
	if err != nil {
		return err
	}
	if err := c.provide(ctx, s, m); err != nil {
		return err
	}
	if err := c.mark(ctx, m, sheet); err != nil {
		return err
	}
	if c.Review {
		return reviewCommand{Out: c.Out, Browser: true}.Run(ctx)
	}
	return nil
}

// read finds the faults in what was asked before anything slow begins.
func (c markCommand) read() (m *mark.Marker, sheet *book.Sheet, err error) {
	if err := checkTimeout(c.Timeout); err != nil {
		return nil, nil, err
	}
	const leastMemory, leastDisk, most = 200, 20, 1e6
	if c.Memory < leastMemory || c.Disk < leastDisk || max(c.Memory, c.Disk) > most {
		return nil, nil, fmt.Errorf("--memory must be from %d and --disk from %d megabytes, up to a million", leastMemory, leastDisk)
	}
	from, err := os.Stat(c.From)
	if err != nil {
		return nil, nil, disk.Unreadable(c.From, err)
	}
	if out, err := os.Stat(c.Out); err == nil && os.SameFile(from, out) {
		return nil, nil, fmt.Errorf("%s holds the hand-ins: give -o a folder of its own", c.Out)
	}
	solution, err := ipynb.Read(c.Against)
	if err != nil {
		return nil, nil, err
	}
	m = &mark.Marker{Solution: c.Against, Out: c.Out, Progress: showProgress()}
	m.Lesson, err = lesson.New(solution)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", c.Against, err)
	}
	if earlier, err := book.Open(c.Out); err == nil {
		sheet = earlier.Sheet
		if earlier.Title != m.Lesson.Title {
			return nil, nil, fmt.Errorf("%s holds the marks for “%s”: give -o another folder", c.Out, earlier.Title)
		}
	}
	if c.Sheet != "" {
		sheet, err = book.ReadSheet(c.Sheet, c.Column)
	}
	return m, sheet, err
}

func (c markCommand) provide(ctx context.Context, s *install.Setup, m *mark.Marker) (err error) {
	if err := sandbox.Try(ctx); err != nil {
		return err
	}
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	m.Goimports, m.Sandbox.Limits = s.Goimports(), sandbox.Limits{Time: c.Timeout, Memory: c.Memory * 1e6, Disk: c.Disk * 1e6}
	m.Sandbox.Warden, err = s.Warden(ctx)
	if err != nil {
		return err
	}
	m.Builder, err = s.Builder(ctx)
	return err
}

func (c markCommand) mark(ctx context.Context, m *mark.Marker, sheet *book.Sheet) error {
	if err := os.MkdirAll(filepath.Join(c.Out, book.OwnFolder), 0o777); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(c.Out, book.OwnFolder, "lock"))
	if free, err := lock.TryLock(); !free {
		return errors.Join(err, fmt.Errorf("another nnlab mark is at work in %s", c.Out))
	}
	defer lock.Close()
	fmt.Fprintln(os.Stderr, "Reading the hand-ins and running the solution …")
	class, err := m.Mark(ctx, c.From)
	if err != nil {
		if ctx.Err() != nil {
			fmt.Fprintln(os.Stderr, "\nThe same command goes on from here.")
		}
		return err
	}
	class.Sheet = sheet
	if err := class.Save(c.Out); err != nil {
		return err
	}
	b, err := book.Open(c.Out)
	if err != nil {
		return err
	}
	notes, err := b.Publish()
	c.sumUp(b, notes)
	return err
}

// showProgress keeps to one line on a terminal.
func showProgress() func(done, reused, all int) {
	info, err := os.Stderr.Stat()
	onTerminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	return func(done, reused, all int) {
		end := "\n"
		if onTerminal && done < all {
			end = "\r"
		}
		fmt.Fprintf(os.Stderr, "Marked %d of %d hand-ins, %d from work already done%s", done, all, reused, end)
	}
}

func (c markCommand) sumUp(b *book.Book, sheetNotes []string) {
	var marked, unmarked int
	for _, row := range b.Rows() {
		if row.Work != book.NoWork {
			marked++
		}
		unmarked += row.Unmarked
		for _, flag := range row.Flags {
			fmt.Println(printable(row.Name + ": " + flag))
		}
	}
	for _, f := range b.Files {
		if f.IsStray {
			fmt.Println(printable(f.Path + ": " + f.Fate))
		}
	}
	for _, note := range sheetNotes {
		fmt.Println(printable("Not filled in for " + b.Sheet.Site + ": " + note))
	}
	fmt.Printf("\n%d of %s marked. See %s, and %s for what became of each file.\n",
		marked, words.Count(len(b.Students), "student"), filepath.Join(c.Out, book.GradesFile), book.FilesFile)
	if b.Sheet != nil {
		fmt.Printf("Upload %s to %s.\n", filepath.Join(c.Out, b.Sheet.FileName()), b.Sheet.Site)
	}
	if unmarked > 0 && !c.Review {
		fmt.Printf("To mark %s: nnlab review %q\n", words.Count(unmarked, "written answer"), c.Out)
	}
}

// printable keeps a student's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || 0x7f <= r && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}

type reviewCommand struct {
	Out     string `arg:"" name:"results" help:"The folder that nnlab mark has filled."`
	Port    int    `placeholder:"N" help:"The port to serve the page on. By default it takes a free one."`
	Browser bool   `default:"true" negatable:"" help:"Open the page in the browser."`
}

func (c reviewCommand) Run(ctx context.Context) error {
	return review.Serve(ctx, c.Out, c.Port, func(address string) {
		fmt.Printf("The answers are at %s\nEach mark is saved as you give it, and the gradebook follows. Stop with Ctrl-C.\n", address)
		if c.Browser {
			go func() { _ = install.OpenInBrowser(ctx, address) }() // the address is there to be copied
		}
	}, func(err error) { fmt.Fprintln(os.Stderr, "The marks are saved, but not yet the gradebook:", err) })
}
