package report

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAHandInShowsTheWorkOnALessonsWorkbench(t *testing.T) {
	lesson := mistake.Must(ipynb.Parse("a.ipynb", []byte(`{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "id": "a", "source": "show()",
		"metadata": {"nnlab_workbench": [{"code": "teacher()"}]}}]}`)))
	nb := mistake.Must(lesson.StudentCopy())
	testkit.Equal(t, "works in the student copy", len(nb.Cells[0].BenchWorks()), 0)

	c := &nb.Cells[0]
	c.Metadata["nnlab_workbench"] = []any{map[string]any{"code": "net.Learn()", "picture": pngAddress + `DRAWN"><b>`, "width": 90}}
	c.Outputs = []ipynb.Output{{Type: ipynb.Display, Data: ipynb.Bundle{"text/html": []byte(
		`"<div data-nnlab-widget=\"workbench\"><div><img alt=\"black square\"></div></div>"`)}}}
	text := ""
	for _, p := range documentOf(Source{Notebook: nb, Path: "a.ipynb"}, Options{Answers: true}).Parts {
		text += p.Text + "\n"
	}
	testkit.Contains(t, text, "The work on the workbench:", `base64,DRAWNb" width="90"`, "net.Learn()", "data-nnlab-works")
	lacks(t, text, "black square", "From the lesson", "show()")
}

func TestASiteAsksNoOneToDoubleClick(t *testing.T) {
	pages := mistake.Must(exporter(t, Options{}).Site(t.Context(), []Source{notebook("one.ipynb", markdown("# One\n\nWhy?\n\n"+ipynb.Prompt()))}))
	testkit.Contains(t, string(pages["one.html"].Content), "Write your answer in your own copy")
	lacks(t, string(pages["one.html"].Content), "Double-click here")
}
