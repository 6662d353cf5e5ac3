package cells

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var (
	mutations = flag.Int("mutations", 3, "how many slips to make in each of the course's cells")
	lessons   = flag.String("lessons", "0[01]-*", "the lessons to make them in")
	seed      = flag.Uint64("seed", 1, "the seed of the slips")
)

var (
	word    = regexp.MustCompile(`\w+|\S`)
	strays  = strings.Split("%%|\n%%\n|\n%\n|\n% \n|\n! \n|\n%exec\n|\n%%script\n|\n%test\n|\npackage x\n|func |var |:=|=|,|.|(|)|{|}|[|]|\"|`|'|”|#|%|\\|\n|;|/*|\u00a0|\x00|else|return", "|")
	ownTalk = regexp.MustCompile(`goroutine \d+|gonb_|cells\.go|nnlabCell|cell-\d|nnlab itself went wrong|could not be built`)
)

// slip changes a cell as a beginner's hands might.
func slip(code string, r *rand.Rand) string {
	lines, words := strings.SplitAfter(code, "\n"), word.FindAllStringIndex(code, -1)
	line, at := r.IntN(len(lines)), words[r.IntN(len(words))]
	switch r.IntN(7) {
	case 0:
		return strings.Join(slices.Delete(lines, line, line+1), "")
	case 1:
		return strings.Join(slices.Insert(lines, r.IntN(len(lines)), lines[line]+"\n"), "")
	case 2:
		return strings.Join(slices.Insert(lines, line, code+"\n"), "")
	case 3:
		return code[:at[0]] + code[at[1]:]
	case 4:
		return code[:at[1]]
	}
	return code[:at[0]] + strays[r.IntN(len(strays))] + code[at[0]:]
}

// Each cell is run with slips and then as it should be, which must give the right verdicts.
func TestNoSlipKillsTheKernelOrSpoilsALaterRun(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(e2e.Root(t), "notebooks", "solutions", *lessons+".ipynb"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no lesson matches %s: %v", *lessons, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			k, r := e2e.StartKernel(t), rand.New(rand.NewPCG(*seed, 0))
			nb, _ := e2e.Read(t, path)
			for i, cell := range nb.Cells {
				if cell.Type != ipynb.Code {
					continue
				}
				for range *mutations {
					survive(t, k, cell.ID, slip(string(cell.Source), r))
				}
				nb.Cells[i].Outputs, err = k.ExecuteCell(t.Context(), cell.ID, string(cell.Source))
				e2e.Must(t, err)
			}
			e2e.RequireClean(t, nb, "correct")
			testkit.Equal(t, "output", k.Succeeds(t, "%%\nnnlab.Show(6 * 7)"), "42")
		})
	}
}

func survive(t *testing.T, k e2e.Kernel, id, code string) {
	t.Helper()
	// A slip may make a loop endless. The student would then press stop, which is no failure.
	ctx, stop := context.WithTimeout(t.Context(), 10*time.Second)
	defer stop()
	outputs, err := k.ExecuteCell(ctx, id, code)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("%v\nafter the cell\n%s", err, code)
	}
	for _, output := range outputs {
		if output.Type == ipynb.Error {
			t.Log(output)
			if ownTalk.MatchString(output.String()) {
				t.Errorf("the cell\n%s\ngets an error that is not for a student:\n%s", code, output)
			}
		}
	}
}
