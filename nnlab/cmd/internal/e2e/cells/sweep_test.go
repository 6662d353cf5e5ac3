package cells

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// The last trial never ends. It interrupts its own cell again and again, since
// the sweep listens for that only once its bar shows.
const endlessSweep = `import "github.com/nnlab-go/course/nnlab/experiment"
%%
runtime.GOMAXPROCS(1) // so that the trials run in order
signal.Notify(make(chan os.Signal, 1), os.Interrupt)
results := experiment.Repeats(4).Run(func(t experiment.Trial) {
	for t.Repeat == 4 {
		syscall.Kill(os.Getpid(), syscall.SIGINT)
		time.Sleep(50 * time.Millisecond)
	}
	t.Record("score", t.Repeat)
})
nnlab.Show(results, "the mean is", results.Mean())`

func TestAnInterruptedSweepKeepsItsFinishedTrials(t *testing.T) {
	t.Parallel()
	testkit.Contains(t, e2e.StartKernel(t).Fails(t, endlessSweep), "Interrupted after 3 of 4 trials", "the mean is 2", "the cell was interrupted")
}
