package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
)

type runCommand struct {
	Notebooks []string      `arg:"" name:"notebook" help:"The notebooks to run."`
	Out       string        `short:"o" placeholder:"OUT" help:"Where to write the executed copy: a file for one notebook, a folder for several."`
	Timeout   time.Duration `default:"5m" help:"The time limit for each cell."`
}

func (c runCommand) Run(ctx context.Context, s *install.Setup) error {
	if err := checkTimeout(c.Timeout); err != nil {
		return err
	}
	targets, err := c.targets()
	if err != nil {
		return err
	}
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	var failures error
	for i, path := range c.Notebooks {
		failures = errors.Join(failures, c.runOne(ctx, s, path, targets[i]))
	}
	return failures
}

func checkTimeout(limit time.Duration) error {
	if limit <= 0 {
		return fmt.Errorf("the time limit is %v, but it must be more than 0, such as 30s or 10m", limit)
	}
	return nil
}

// targets returns where each notebook's copy goes, or "" for nowhere.
func (c runCommand) targets() ([]string, error) {
	targets := make([]string, len(c.Notebooks))
	if c.Out == "" {
		return targets, nil
	}
	info, err := os.Stat(c.Out)
	if isFolder := err == nil && info.IsDir() || strings.HasSuffix(c.Out, "/"); len(targets) == 1 && !isFolder {
		return []string{c.Out}, os.MkdirAll(filepath.Dir(c.Out), 0o777)
	}
	if filepath.Ext(c.Out) == ".ipynb" {
		return nil, fmt.Errorf("%s names one notebook, but %d need a folder", c.Out, len(targets))
	}
	for i, path := range c.Notebooks {
		targets[i] = filepath.Join(c.Out, filepath.Base(path))
		if first := slices.Index(targets, targets[i]); first < i {
			return nil, fmt.Errorf("%s and %s would both be written to %s: run them one at a time", c.Notebooks[first], path, targets[i])
		}
	}
	return targets, os.MkdirAll(c.Out, 0o777)
}

func (c runCommand) runOne(ctx context.Context, s *install.Setup, path, target string) error {
	nb, err := ipynb.Read(path)
	if err != nil {
		return err
	}
	k, err := kernel.Start(ctx, filepath.Dir(path), s.Program(), "kernel")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer k.Close()
	err = k.Run(ctx, nb, c.Timeout)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	} else {
		fmt.Printf("%s: %s\n", path, checksOf(nb))
	}
	// A failed run is written too, to show where it stopped; an interrupted one is not.
	if target != "" && ctx.Err() == nil {
		if nb.IsSolution() {
			nb.SettleIDs()
		}
		err = errors.Join(err, nb.Write(target))
	}
	return err
}

// checksOf sums up the verdicts among a notebook's outputs.
func checksOf(nb *ipynb.Notebook) string {
	if tally := nb.Tally(); tally.Total > 0 {
		return tally.String()
	}
	return "ran to the end; it has no checks"
}
