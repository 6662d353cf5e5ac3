package released

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/display"
)

// Students' work folders hold the notebooks of commit 852b8b7. Their solutions' code
// cells are in testdata, each with the verdicts that it got then. Never edit a cell
// there, and edit a verdict only with a reason in the changelog.
func TestReleasedSolutionsRunAndGetTheSameVerdicts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.ipynb")
	if err != nil || len(paths) != 11 {
		t.Fatalf("found %d of the 11 released notebooks: %v", len(paths), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			for _, cell := range e2e.Execute(t, path).Cells {
				var verdicts []string
				for _, output := range cell.Outputs {
					if verdict, ok := output.Metadata[display.CheckKey].(string); ok {
						verdicts = append(verdicts, verdict)
					}
				}
				if want, _ := cell.Metadata["verdicts"].(string); strings.Join(verdicts, " ") != want {
					t.Errorf("cell %s has the verdicts %q, and had %q:\n%.600s", cell.ID, verdicts, want, e2e.Text(cell.Outputs))
				}
			}
		})
	}
}
