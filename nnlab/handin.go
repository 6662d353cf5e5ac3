package nnlab

import (
	"os"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// HandIn saves the notebook, makes a report of the answers in it, and shows a link
// to download that. The format is "pdf", "docx" or "html", and the file is named
// after the student and the notebook.
//
// It makes nothing while the name is "Your Name", nor when no one is at the notebook.
func HandIn(name, format string) {
	ending := strings.ToLower(strings.Trim(format, ". "))
	if !slices.Contains([]string{"pdf", "docx", "html"}, ending) {
		mistake.Panicf(`the format is %q, but it must be "pdf", "docx" or "html"`, format)
	}
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case name == "" || strings.EqualFold(name, "Your Name"):
		Show("When you have finished, write your own name between the first quotes and run this cell.")
	case os.Getenv(backend.ProgramEnv) == "" || !cell.InNotebook() || os.Getenv(cell.UnattendedEnv) != "":
		Show("No report was made. Run this cell in JupyterLab, or use nnlab export.")
	default:
		mistake.Must(jobs.HandIn.Do(jobs.Student{Name: name, Format: ending}))
	}
}
