package nnlab_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func ExampleReport() {
	folder, _ := os.MkdirTemp("", "report")
	defer os.RemoveAll(folder)

	report := nnlab.Report{Title: "Digits", Author: "Zoë <de> Vries"}
	report.Heading("The three")
	report.Show("It has", 16*16, "units.", nnlab.Digit(3), map[string]int{"rows": 16})
	report.Save(filepath.Join(folder, "digits.html"))

	page, _ := os.ReadFile(filepath.Join(folder, "digits.html"))
	for _, piece := range []string{"Zoë &lt;de&gt; Vries", "<h2>The three", "It has 256 units.", "<img", "<table"} {
		fmt.Println(strings.Count(string(page), piece), piece)
	}
	// Output:
	// 1 Zoë &lt;de&gt; Vries
	// 1 <h2>The three
	// 1 It has 256 units.
	// 1 <img
	// 1 <table
}

func ExampleHandIn() {
	nnlab.HandIn("Your Name", "pdf")
	nnlab.HandIn("Zoë de Vries", "docx") // this is no notebook
	// Output:
	// When you have finished, write your own name between the first quotes and run this cell.
	// No report was made. Run this cell in JupyterLab, or use nnlab export.
}

func TestReportsRefuseOtherFormats(t *testing.T) {
	testkit.Stops(t, "must end in .html", func() { new(nnlab.Report).Save(filepath.Join(t.TempDir(), "a.pdf")) })
	testkit.Stops(t, `the format is "word"`, func() { nnlab.HandIn("Zoë", "word") })
}
