package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nnlab-go/course"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

type exportCommand struct {
	From    string        `arg:"" name:"notebook" help:"A notebook, or a folder of them for a site."`
	Out     string        `short:"o" required:"" placeholder:"FILE" help:"The report: .html, .pdf or .docx. For a site, its folder."`
	Author  string        `placeholder:"NAME" help:"The name under the title."`
	Title   string        `placeholder:"TEXT" help:"The title, if not the notebook's first heading."`
	Answers bool          `help:"Leave out the lesson: keep the exercises' headings, the student's work and the outputs."`
	NoCode  bool          `help:"Leave out the code."`
	Execute bool          `name:"run" help:"Run the cells first. The notebook itself is not changed."`
	Timeout time.Duration `default:"5m" help:"The time limit for each cell, with --run."`
}

func (c exportCommand) Run(ctx context.Context, s *install.Setup) error {
	info, err := os.Stat(c.From)
	if err != nil {
		return disk.Unreadable(c.From, err)
	}
	if info.IsDir() {
		return c.site(ctx, s)
	}
	if out, err := os.Stat(c.Out); err == nil && os.SameFile(info, out) {
		return fmt.Errorf("%s is the notebook itself: give the report another name", c.Out)
	}
	format, err := report.FormatOf(c.Out)
	if err != nil {
		return err
	}
	exporter, err := c.exporter(ctx, s, format)
	if err != nil {
		return err
	}
	sources, failures, err := c.read(ctx, s, c.From)
	if err != nil {
		return err
	}
	made, err := exporter.Report(ctx, sources[0], format)
	if err != nil {
		return err
	}
	return errors.Join(save(c.Out, made), failures)
}

// site takes only the folder's own notebooks, so that solutions in a folder below stay private.
func (c exportCommand) site(ctx context.Context, s *install.Setup) error {
	paths := ipynb.NamesIn(c.From)
	if len(paths) == 0 {
		return fmt.Errorf("there are no notebooks in %s", c.From)
	}
	if _, err := report.FormatOf(c.Out); err == nil {
		return fmt.Errorf("%s is a folder, which becomes a site: give -o a folder, or name one notebook", c.From)
	}
	for i, name := range paths {
		paths[i] = filepath.Join(c.From, name)
	}
	exporter, err := c.exporter(ctx, s, report.HTML)
	if err != nil {
		return err
	}
	sources, failures, err := c.read(ctx, s, paths...)
	if err != nil {
		return err
	}
	pages, err := exporter.Site(ctx, sources)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		if err := save(filepath.Join(c.Out, name), pages[name]); err != nil {
			return err
		}
	}
	return failures
}

func (c exportCommand) exporter(ctx context.Context, s *install.Setup, format report.Format) (e report.Exporter, err error) {
	e.Options = report.Options{Title: c.Title, Author: c.Author, NoCode: c.NoCode, Answers: c.Answers}
	e.Scripts = s.Scripts(ctx)
	e.Pandoc, err = s.Provide(ctx, install.Pandoc)
	if err == nil && format == report.PDF {
		e.Typst, err = s.Provide(ctx, install.Typst)
	}
	return e, err
}

// handInExporter is for a cell that hands in, to which set-up has nothing to say.
func handInExporter(format report.Format) (report.Exporter, error) {
	s, err := install.New(course.Source, io.Discard)
	if err != nil {
		return report.Exporter{}, err
	}
	return exportCommand{}.exporter(context.Background(), s, format)
}

// read also runs the notebooks, if asked. One that fails is still exported, to show where it stopped.
func (c exportCommand) read(ctx context.Context, s *install.Setup, paths ...string) (sources []report.Source, failures, err error) {
	if c.Execute {
		if err := errors.Join(checkTimeout(c.Timeout), s.Kernel(ctx)); err != nil {
			return nil, nil, err
		}
	}
	for _, path := range paths {
		nb, err := ipynb.Read(path)
		if err != nil {
			return nil, nil, err
		}
		if c.Execute {
			k, err := kernel.Start(ctx, filepath.Dir(path), s.Program(), "kernel")
			if err != nil {
				return nil, nil, err
			}
			if err := k.Run(ctx, nb, c.Timeout); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", path, err))
			}
			k.Close()
		}
		if tally := nb.Tally(); c.Answers && tally.Total > 0 {
			fmt.Printf("%s: %s\n", path, tally)
		}
		sources = append(sources, report.Source{Notebook: nb, Path: path})
	}
	return sources, failures, ctx.Err()
}

func save(path string, made report.Report) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := disk.Write(path, made.Content); err != nil {
		return err
	}
	fmt.Println("Wrote", path)
	for _, note := range made.Notes {
		fmt.Fprintln(os.Stderr, "Note:", note)
	}
	return nil
}
