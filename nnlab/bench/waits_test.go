package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// These time what a student waits for on the real kernel and with the real command.

func BenchmarkCells(b *testing.B) {
	const (
		points = "xs, ys := make([]float64, 1e6), make([]float64, 1e6)\nfor i := range xs { xs[i], ys[i] = float64(i), rand.NormFloat64()+k }\n"
		keep   = "var net *hopfield.Net\nvar _ = nnlab.Keep(\"net\", &net)\n%%\nnet = hopfield.Store(hopfield.Lab, pattern.Random(64, 64, 1))"
	)
	for _, c := range []struct{ name, before, code string }{
		{"nothing", "", "_ = k"},
		{"mistake", "", "nothing(k)"},
		{"100,000 lines printed", "", "for i := range 100_000 { fmt.Println(i, k) }"},
		{"100 figures", "", "for i := range 100 { nnlab.Show(pattern.Random(16, 16, k+i)) }"},
		{"a million points as a line", "", points + "nnlab.Show(nnlab.Lines(xs, ys))"},
		{"a million points as a scatter", "", points + "nnlab.Show(nnlab.Scatter(xs, ys))"},
		{"4,096 units kept", keep, "_ = k"},
		{"4,096 units kept and changed", keep, "net.Store(pattern.Random(64, 64, k))"},
		{"4,096 units kept and shown", keep, "nnlab.Show(net)"},
		{"a million numbers in lists kept", "var rows [][]float64\nvar _ = nnlab.Keep(\"rows\", &rows)\n%%\nfor range 100_000 { rows = append(rows, make([]float64, 10)) }", "_ = k"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := mistake.Must(startSession(b.Context(), nnlabKernel))
			defer s.Close()
			mistake.Must(s.Run(b.Context(), "!sleep 1\n"+c.before)) // until the kernel has listed its packages
			for b.Loop() {
				if _, err := s.Run(b.Context(), edited(c.code)); (err != nil) != (c.name == "mistake") {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkNotebooks runs and exports each solution, and exports them all as a site.
func BenchmarkNotebooks(b *testing.B) {
	solutions := b.TempDir() // since notebooks save files beside themselves
	mistake.Check(os.CopyFS(solutions, os.DirFS("../../notebooks/solutions")))
	program := mistake.Must(goSays("tool", "-n", "nnlab"))
	command := func(name string, args ...string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if said, err := exec.CommandContext(b.Context(), program, args...).CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, said)
				}
			}
		})
	}
	for _, notebook := range mistake.Must(filepath.Glob(solutions + "/*.ipynb")) {
		name := strings.TrimSuffix(filepath.Base(notebook), ".ipynb")
		command("run/"+name, "run", notebook)
		for _, format := range []string{"html", "docx", "pdf"} {
			command(format+"/"+name, "export", notebook, "-o", filepath.Join(b.TempDir(), "report."+format))
		}
	}
	command("site", "export", solutions, "-o", b.TempDir())
}
