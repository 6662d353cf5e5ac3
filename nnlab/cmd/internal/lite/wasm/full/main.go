// Full is the browser's program for all that the first one cannot do: files, reports and the student's work.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/workzip"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/handin"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/page"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

func main() {
	var said string
	var err error
	switch os.Args[1] {
	case "backend":
		jobs.HandIn.Link(handin.By(exporter))
		warmUp()
		err = backend.ServePage()
	case "pack":
		said, err = workzip.Pack(".", os.Args[2])
	case "restore":
		said, err = workzip.Restore(os.Args[2], ".")
	}
	fmt.Print(said)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// warmUp saves a workbook that nobody sees, since the browser must compile the code for the first.
func warmUp() {
	const path = "/tmp/warm-up.xlsx"
	table := dataset.FromRows([]string{"name", "number"}, [][]any{{"one", 1}, {"half", 0.5}})
	_ = tablefile.Save(path, table) // a student's own saving tells what is wrong
	os.Remove(path)
}

func exporter(report.Format) (report.Exporter, error) {
	return report.Exporter{Pandoc: "pandoc", Typst: "typst", Run: typeset, Scripts: web.Installed().Inline}, nil
}

// typeset has the page run pandoc or typst.
func typeset(_ context.Context, folder, program string, args ...string) (out []byte, remarks string, err error) {
	all := []any{folder, program}
	for _, arg := range args {
		all = append(all, arg)
	}
	head, out, err := page.AskHeaded("typeset", all...)
	if err != nil {
		return nil, "", err
	}
	var result struct {
		Remarks string
		Failed  bool
	}
	err = json.Unmarshal([]byte(head), &result)
	if result.Failed {
		err = errors.New("it gave up")
	}
	return out, result.Remarks, err
}
