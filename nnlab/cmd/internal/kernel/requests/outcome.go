package requests

import (
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// Outcome says how a program has fared, from its exit ("" if that was well) and what it left in its folder and on stderr.
func Outcome(program cells.Program, folder, exit string, stderr *output.Stderr) cells.Outcome {
	path := filepath.Join(folder, cell.ReportFile)
	report, reportErr := os.ReadFile(path)
	os.Remove(path)
	crash := stderr.Close(exit != "")
	if exit == "" {
		return cells.Outcome{LeftEarly: reportErr != nil && !program.IsTest}
	}
	return cells.Outcome{Exit: exit, Mistake: string(report), Crash: crash}
}
