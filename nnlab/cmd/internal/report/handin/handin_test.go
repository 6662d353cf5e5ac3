package handin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func write(path, content string) { mistake.Check(os.WriteFile(path, []byte(content), 0o666)) }

func TestOnlyASavedNotebookIsTaken(t *testing.T) {
	folder := t.TempDir()
	write(filepath.Join(folder, "a.ipynb"), `{"nbformat": 4, "cells": [{"cell_type": "code", "source": "other"}]}`)
	renamed := filepath.Join(folder, "renamed.ipynb")
	write(renamed, `{"cells": [{"source": "WORD`)
	seen := map[version]bool{}
	if path, nb := savedWith("WORD", seen, folder); nb != nil {
		t.Errorf("took %s, which is not saved yet", path)
	}
	write(renamed, `{"nbformat": 4, "cells": [{"cell_type": "code", "source": "WORD"}]}`)
	path, _ := savedWith("WORD", seen, folder)
	testkit.Equal(t, "the notebook", path, renamed)
}

func TestReportNames(t *testing.T) {
	folder := t.TempDir()
	name := func(student, format string) string {
		path := reportPath(filepath.Join(folder, "01.ipynb"), student, format)
		write(path, "")
		return strings.TrimPrefix(path, folder+"/")
	}
	testkit.Equal(t, "names", []string{name("Zoë", "pdf"), name("Zoë", "pdf"), name("Zoë", "docx"), name("Zoë", "docx"), name("../A/B", "pdf")},
		[]string{"Zoë - 01.pdf", "Zoë - 01.pdf", "Zoë - 01.docx", "Zoë - 01 (2).docx", "__A_B - 01.pdf"})
}
