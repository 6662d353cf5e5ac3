package amnesia_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/amnesia"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/tracelink"
)

func TestOneBrain(t *testing.T) {
	rested, awake := tracelink.New(1), tracelink.New(1)
	rested.Live(6, 0)
	rested.Sleep(100)
	awake.Live(6, 0)
	testkit.Right(t, check.Inputs(0.3, 2.8), check.HalfLife(6), check.HalfLife(7), check.Consolidated(rested))
	testkit.Blank(t, check.Inputs(0.3, nnlab.Todo), check.HalfLife(nnlab.Todo), check.Consolidated(nnlab.Todo))
	testkit.Wrong(t, "in the cue", check.Inputs(0.6, 2.8))
	testkit.Wrong(t, "How many link units", check.Inputs(0.3, 0.4))
	testkit.Wrong(t, "halve that", check.HalfLife(3), check.HalfLife(11))
	testkit.Wrong(t, "sleep longer", check.Consolidated(awake))
	testkit.Wrong(t, "several memories", check.Consolidated(tracelink.New(1)))
}

// study records the scores as one measure, and again as "lesioned" after a lesion.
func study(runs int, measure string, live func(*tracelink.Brain)) experiment.Results {
	return experiment.Repeats(runs).Seed(1).Run(func(t experiment.Trial) {
		brain := tracelink.New(t.Seed)
		live(brain)
		for _, name := range []string{measure, "lesioned"} {
			for age, score := range brain.Scores() {
				t.At("age", age).Record(name, score)
			}
			brain.Link.Lesion()
		}
	})
}

func TestExperiments(t *testing.T) {
	sleepless := func(b *tracelink.Brain) { b.Live(15, 0) }
	healthy := study(100, "intact", func(b *tracelink.Brain) { b.Live(15, 6) })
	amnesic := study(50, "amnesic", func(b *tracelink.Brain) {
		b.Live(12, 6)
		b.SetLinkRate(0)
		b.Live(3, 6)
	})
	neverLinked := study(50, "amnesic", func(b *tracelink.Brain) {
		b.SetLinkRate(0)
		sleepless(b)
	})
	testkit.Right(t, check.Forgetting(healthy, 7), check.Ribot(healthy, "Recent", "old"), check.NoSleep(study(50, "intact", sleepless)), check.Anterograde(amnesic))
	testkit.Blank(t, check.Forgetting(healthy, nnlab.Todo), check.Ribot(healthy, "old", nnlab.Todo), check.NoSleep(nnlab.Todo), check.Anterograde(nnlab.Todo))
	testkit.Wrong(t, "under 0.5", check.Forgetting(healthy, 1), check.Forgetting(healthy, 3), check.Forgetting(healthy, 11))
	testkit.Wrong(t, "study is still empty", check.Forgetting(experiment.Results{}, 7), check.Ribot(experiment.Results{}, "recent", "old"))
	testkit.Wrong(t, "the intact curve", check.Ribot(healthy, "old", "old"))
	testkit.Wrong(t, "the lesioned curve", check.Ribot(healthy, "recent", "recent"))
	testkit.Wrong(t, "no trials of sleep", check.NoSleep(healthy), check.NoSleep(study(50, "intact", func(b *tracelink.Brain) { b.Live(15, 3) })))
	testkit.Wrong(t, "Lesion the link layer", check.NoSleep(study(50, "lesioned", sleepless)))
	testkit.Wrong(t, "at least 50", check.NoSleep(study(5, "intact", sleepless)))
	testkit.Wrong(t, "from 0 to 11", check.NoSleep(study(1, "intact", func(b *tracelink.Brain) { b.Live(5, 0) })))
	testkit.Wrong(t, "amnesic", check.Anterograde(healthy))
	testkit.Wrong(t, "still learned", check.Anterograde(study(50, "amnesic", sleepless)))
	testkit.Wrong(t, "lost too", check.Anterograde(neverLinked))
}
