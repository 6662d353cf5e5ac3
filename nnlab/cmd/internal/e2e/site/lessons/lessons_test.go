package lessons

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

func TestBothCopiesGiveWhatTheLocalKernelGives(t *testing.T) {
	host := e2e.StartHost(t)
	e2e.Publish(t, filepath.Join(host.Folder, "course"), "--solutions")
	lab := e2e.OpenLite(e2e.StartBrowser(t), host.Address("course"), "00-welcome.ipynb")
	// This one is the most sensitive to rounding.
	for _, name := range e2e.AllOr(e2e.Notebooks(t, "notebooks"), "11-jets-and-sharks.ipynb") {
		copies := []string{name, "solutions/" + name}
		// Side by side, the two share the builds of the cells that they have in common.
		run := e2e.Script(`Promise.all(%s.map((path, i) => lab.runUnseen(path, path.replace("/", "-") + i)))`, copies)
		for i, inBrowser := range e2e.Evaluate[[]*ipynb.Notebook](lab, run) {
			local := e2e.Execute(t, filepath.Join(e2e.Root(t), "notebooks", copies[i]))
			for n, cell := range local.Cells {
				if got, want := transcript(inBrowser.Cells[n]), transcript(cell); !alike(got, want) {
					t.Errorf("%s, cell %d, gives\n%.3000s\nand locally\n%.3000s", copies[i], n+1, got, want)
				}
			}
		}
	}
}

// transcript returns a cell's verdicts and text. A progress bar depends on the time taken.
func transcript(cell ipynb.Cell) string {
	var text strings.Builder
	for _, output := range cell.Outputs {
		if !e2e.IsProgress(output) {
			fmt.Fprint(&text, output.Outcome(), output.String())
		}
	}
	return text.String()
}

var number = regexp.MustCompile(`\d+\.\d+(e[-+]?\d+)?`)

// alike reports whether two texts are the same but for the rounding of real numbers.
func alike(a, b string) bool {
	if number.ReplaceAllString(a, "#") != number.ReplaceAllString(b, "#") {
		return false
	}
	others := number.FindAllString(b, -1)
	for i, text := range number.FindAllString(a, -1) {
		x, _ := strconv.ParseFloat(text, 64)
		y, _ := strconv.ParseFloat(others[i], 64)
		_, decimals, _ := strings.Cut(text, ".")
		if lastDigit := math.Pow10(-len(decimals)); math.Abs(x-y) > max(1.5*lastDigit, 1e-9*x) {
			return false
		}
	}
	return true
}

func TestAlike(t *testing.T) {
	for other, want := range map[string]bool{"3 of 0.25": true, "3 of 0.26": true, "3 of 0.27": false, "4 of 0.25": false, "3 in 0.25": false} {
		if alike("3 of 0.25", other) != want {
			t.Errorf("%q is alike: %t", other, !want)
		}
	}
}
