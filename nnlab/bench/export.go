package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// exportWorkloads export the solution of the Hopfield lab. Nbconvert needs LaTeX or a browser for all but HTML.
func exportWorkloads() []workload {
	ours := func(file string) func(context.Context) (result, error) {
		return timeExport(file, func(notebook, out string) ([]string, error) {
			program, err := goSays("tool", "-n", "nnlab")
			return []string{program, "export", notebook, "-o", out}, err
		})
	}
	return []workload{
		{"export-html", "nnlab", ours("lab.html")},
		{"export-html", "nbconvert", timeExport("lab.html", nbconvert)},
		{"export-pdf", "nnlab", ours("lab.pdf")},
		{"export-docx", "nnlab", ours("lab.docx")},
	}
}

// nbconvert comes with JupyterLab: the one that "nnlab lab" installed, or the one on the PATH.
func nbconvert(notebook, out string) ([]string, error) {
	folder, err := disk.Cache()
	program := filepath.Join(folder, "jupyter", "env", "bin", "jupyter-nbconvert")
	if _, missing := os.Stat(program); missing != nil {
		program = "jupyter-nbconvert"
	}
	return []string{program, "--to=html", notebook, "--output", out}, err
}

func timeExport(file string, command func(notebook, out string) ([]string, error)) func(context.Context) (result, error) {
	return func(ctx context.Context) (result, error) {
		folder, err := os.MkdirTemp("", "nnlab-bench-")
		if err != nil {
			return result{}, err
		}
		defer os.RemoveAll(folder)
		modfile, modErr := goSays("env", "GOMOD")
		argv, err := command(filepath.Join(filepath.Dir(modfile), "notebooks", "solutions", "01-hopfield-lab.ipynb"), filepath.Join(folder, file))
		if err := errors.Join(modErr, err); err != nil {
			return result{}, err
		}
		return timed(repeats{least: 5}, func() error {
			if said, err := exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil {
				return fmt.Errorf("%w\n%s", err, said)
			}
			return nil
		})
	}
}
