package experiment_test

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAPrintedSettingRunsItAgain(t *testing.T) {
	results := experiment.Vary("decay", 0.123451, 0.123452).Vary("eta", experiment.Geometric(0.01, 0.1, 3)).Run(func(t experiment.Trial) {
		t.Record("error", t.Number("decay")*t.Number("eta"))
	})
	testkit.Contains(t, results.Highest().String(), "decay = 0.123452, eta = 0.1.")
	testkit.Contains(t, results.HeatMaps().String(), "0.123451", "0.123452", "0.03162 ")
	testkit.Equal(t, "as the axis has it", results.Where("eta", 0.03162).Mean(), results.Where("eta", 0.0316227766017).Mean())
	testkit.Stops(t, "was never 0.1235", func() { results.Where("decay", 0.1235) })
}

func TestFiguresThatWouldDwarfTheResultsAreRefused(t *testing.T) {
	results := experiment.Vary("n", experiment.Steps(1, 3000, 1)).Run(func(t experiment.Trial) {
		t.At("own", t.Seed).Record("score", 1)
	})
	testkit.Contains(t, results.Figure().String(), "Means")
	testkit.Stops(t, "9000000 cells", func() { results.HeatMaps() })
	testkit.Stops(t, "room for 200 curves", func() { results.Curves() })
	testkit.Stops(t, "more than 1000 measures", func() {
		experiment.Repeats(1001).Run(func(t experiment.Trial) { t.Record(fmt.Sprint("run ", t.Repeat), 1) })
	})
}
