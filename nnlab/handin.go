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
// after the student and the notebook. It carries the notebook and the files that
// it loads, so it is all that a teacher needs. A pair gives both names:
//
//	nnlab.HandIn("Zoë de Vries", "pdf")
//	nnlab.HandIn("Zoë de Vries", "Sam Okafor", "pdf")
//
// It makes nothing while the name is "Your Name", nor when no one is at the notebook.
func HandIn(name, partnerOrFormat string, more ...string) {
	given := append([]string{name, partnerOrFormat}, more...)
	names, format := given[:len(given)-1], given[len(given)-1]
	ending := strings.ToLower(strings.Trim(format, ". "))
	if !slices.Contains([]string{"pdf", "docx", "html"}, ending) {
		mistake.Panicf(`the format is %q, but it must be "pdf", "docx" or "html", and come after the names`, format)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" })
	name = strings.Join(strings.Fields(strings.Join(names, " & ")), " ")
	switch {
	case name == "" || strings.EqualFold(name, "Your Name"):
		Show("When you have finished, write your own name between the first quotes and run this cell.")
	case os.Getenv(backend.ProgramEnv) == "" || !cell.InNotebook() || os.Getenv(cell.UnattendedEnv) != "":
		Show("No report was made. Run this cell in JupyterLab, or use nnlab export.")
	default:
		mistake.Must(jobs.HandIn.Do(jobs.Student{Name: name, Format: ending}))
	}
}
