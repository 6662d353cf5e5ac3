package ipynb

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestSolutionsAreReplaced(t *testing.T) {
	const todo = " := nnlab.Todo // Write your answer in place of nnlab.Todo."
	for _, c := range []struct{ kind, source, want string }{
		{Code, "%%\n// BEGIN SOLUTION\nsecret()\n// END SOLUTION\nshow()", "%%\n// Write your code here.\nshow()"},
		{Code, "\t// BEGIN SOLUTION a,  b \r\n\ta, b := 1, 2\r\n\t// END SOLUTION\r\n", "\ta" + todo + "\n\tb" + todo + "\n"},
		{Code, "// BEGIN SOLUTION a\n1\n// END SOLUTION\nx\n// BEGIN SOLUTION b\n2\n// END SOLUTION", "a" + todo + "\nx\nb" + todo},
		{Markdown, "**Your answer**\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->", "**Your answer**\n" + syntaxes[Markdown].prompt},
		{Code, "// The solution is stable at the end.\n// Begin with one.", "// The solution is stable at the end.\n// Begin with one."},
		{Markdown, "## Solutions\nIn the end, solutions differ.", "## Solutions\nIn the end, solutions differ."},
	} {
		nb := &Notebook{Cells: []Cell{{Type: c.kind, Source: Text(c.source), Metadata: map[string]any{}}}}
		student, err := nb.StudentCopy()
		testkit.Equal(t, "error", err, nil)
		testkit.Equal(t, "source", string(student.Cells[0].Source), c.want)
		testkit.Equal(t, "tagged", student.Cells[0].Metadata["tags"] != nil, c.source != c.want)
		testkit.Equal(t, "the original", nb.Cells[0], Cell{Type: c.kind, Source: Text(c.source), Metadata: map[string]any{}})
	}
}

func TestFaultyMarkersAreRejected(t *testing.T) {
	for _, c := range []struct{ kind, source, want string }{
		{Code, "// BEGIN SOLUTION\nx", "line 1: a solution begins and never ends"},
		{Code, "x\n// END SOLUTION", "line 2: a solution ends that never began"},
		{Code, "// BEGIN SOLUTION\n// BEGIN SOLUTION\n// END SOLUTION", "inside the one from line 1"},
		{Code, "// BEGIN SOLUTION a b\n// END SOLUTION", `"a b" is not the name of a variable`},
		{Code, "// BEGIN SOLUTON\nx\n// END SOLUTON", "not a marker"},
		{Code, "// BEGN SOLUTION\nx\n// EDN SOLUTION", "not a marker"},
		{Code, "//begin solution\nx\n//end solution", "not a marker"},
		{Code, "// BEGIN HIDDEN TESTS\nx\n// END HIDDEN TESTS", "not a marker"},
		{Code, "// begin hidden\nx\n// end hidden", "not a marker"},
		{Code, "// BEGIN HIDDEN\nx\n// END SOLUTION", "a solution ends that never began"},
		{Code, "// BEGIN HIDDEN\nx", "a hidden part begins and never ends"},
		{Code, "// POINTS two", "POINTS needs a number"},
		{Code, "x // POINTS 2", "not a marker"},
		{Code, "### BEGIN SOLUTION\nx\n### END SOLUTION", "not a marker"},
		{Code, "x := 1 // BEGIN SOLUTION", "not a marker"},
		{Markdown, "// BEGIN SOLUTION\nx\n// END SOLUTION", "write <!-- BEGIN SOLUTION -->"},
		{Markdown, "<!-- BEGIN SOLUTION --> x <!-- END SOLUTION -->", "each on a line of its own"},
		{"raw", "BEGIN SOLUTION", "not a marker"},
	} {
		_, err := (&Notebook{Cells: []Cell{{}, {Type: c.kind, Source: Text(c.source)}}}).StudentCopy()
		if err == nil {
			t.Fatalf("%q was accepted", c.source)
		}
		testkit.Contains(t, err.Error(), "cell 2, ", c.want)
	}
}

func TestDuplicateIDsAreNamed(t *testing.T) {
	_, err := (&Notebook{Cells: []Cell{{ID: "a"}, {ID: "b"}, {ID: "a"}}}).StudentCopy()
	testkit.Contains(t, err.Error(), `cells 1 and 3 have the same id "a"`)
}

// saved is laid out as Jupyter does it.
const saved = `{
 "cells": [
  {
   "attachments": {
    "answer.png": {
     "image/png": "secret"
    },
    "question.png": {
     "image/png": "public"
    }
   },
   "cell_type": "markdown",
   "id": "a",
   "metadata": {},
   "source": [
    "Zoë's <b> ![](attachment:question.png)\n",
    "<!-- BEGIN SOLUTION -->\n",
    "![](attachment:answer.png)\n",
    "<!-- END SOLUTION -->"
   ]
  },
  {
   "cell_type": "code",
   "execution_count": 41,
   "id": "b",
   "metadata": {
    "execution": {
     "iopub.status.idle": "secret"
    },
    "scale": 1.0
   },
   "outputs": [
    {
     "data": {
      "image/png": "secret",
      "text/plain": [
       "one\n",
       "two"
      ]
     },
     "metadata": {},
     "output_type": "display_data"
    }
   ],
   "source": []
  }
 ],
 "metadata": {},
 "nbformat": 4,
 "nbformat_minor": 5
}
`

func folderWithNotebook(t *testing.T) (folder, path string) {
	t.Helper()
	folder = t.TempDir()
	path = filepath.Join(folder, "a.ipynb")
	testkit.Equal(t, "error", os.WriteFile(path, []byte(saved), 0o666), nil)
	return folder, path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.Equal(t, "error", err, nil)
	return string(data)
}

func TestReadingAndWritingChangesNothing(t *testing.T) {
	_, path := folderWithNotebook(t)
	nb, err := Read(path)
	testkit.Equal(t, "error", err, nil)
	testkit.Equal(t, "error", nb.Write(path), nil)
	testkit.Equal(t, "file", contents(t, path), saved)
}

func TestStudentCopiesLoseOutputsCountsAndPastedAnswers(t *testing.T) {
	solutions, path := folderWithNotebook(t)
	students := t.TempDir()
	testkit.Equal(t, "error", os.WriteFile(filepath.Join(solutions, "._a.ipynb"), []byte("left by macOS"), 0o666), nil)
	testkit.Equal(t, "notebooks", NamesIn(solutions), []string{"a.ipynb"})
	_, err := WriteStudentCopy(path, filepath.Join(students, "a.ipynb"))
	testkit.Equal(t, "error", err, nil)
	got := contents(t, filepath.Join(students, "a.ipynb"))
	testkit.Contains(t, got, "public", `"execution_count": null`, `"outputs": []`, `"answer"`)
	if strings.Contains(got, "secret") {
		t.Errorf("a secret is left in\n%s", got)
	}
	testkit.Equal(t, "the solution", contents(t, path), saved)
}
