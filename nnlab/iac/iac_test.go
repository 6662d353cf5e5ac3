package iac_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/iac"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func Example() {
	recall := iac.FromTable(classics.Gangs()).Probe("Sharks", "20s")
	fmt.Printf("%s %.2f\n", recall.Winner("name"), recall.Activation("Ken"))
	// Output: Ken 0.34
}

// The values are those of an implementation that shares no code with this one.
func TestJetsAndSharks(t *testing.T) {
	net := iac.FromTable(classics.Gangs())
	testkit.Equal(t, "units", len(net.Units()), 68)
	has := func(recall iac.Recall, want map[string]float64) {
		t.Helper()
		for unit, activation := range want {
			testkit.Near(t, fmt.Sprint(recall.Cues, " gives ", unit), recall.Activation(unit), activation, 0.002)
		}
	}
	has(net.Probe("Ken"), map[string]float64{"Ken": .806, "_Ken": .683, "high school": .524, "Sharks": .506, "single": .506,
		"20s": .378, "burglar": .378, "_Nick": .238, "_Neal": .238})
	has(net.Probe("Sharks", "20s"), map[string]float64{"_Ken": .662, "high school": .619, "single": .619, "Ken": .339,
		"burglar": .246, "pusher": .114, "bookie": .113})
	has(net.Probe("Jets"), map[string]float64{"Jets": .840, "single": .512, "20s": .512, "junior high": .512,
		"pusher": .159, "burglar": .159, "bookie": .159})

	cut := net.Copy()
	cut.Cut("_Lance", "burglar")
	guess := cut.Probe("Lance")
	has(guess, map[string]float64{"burglar": .570, "_Lance": .593, "_John": .546})
	has(net.Probe("Lance"), map[string]float64{"burglar": .666})
	testkit.Equal(t, "other jobs below 0", max(guess.Activation("pusher"), guess.Activation("bookie")) < 0, true)

	net.Cycles = 200
	has(net.Probe("Ken").Until(157), map[string]float64{"30s": .411, "20s": .138})
}

func TestWhoIsOutvotedAndWhoseJobIsGuessed(t *testing.T) {
	gangs := classics.Gangs()
	net, names := iac.FromTable(gangs), gangs.Texts("name")
	isRight := func(net *iac.Net, name, pool string) bool {
		return net.Probe(name).Winner(pool) == gangs.Equal("name", name).Texts(pool)[0]
	}
	testkit.Equal(t, "outvoted", lists.Filter(names, func(name string) bool {
		return slices.ContainsFunc(gangs.Names(), func(pool string) bool { return !isRight(net, name, pool) })
	}), []string{"Al", "Greg", "Don", "Ned", "Rick"})
	testkit.Equal(t, "guessed", lists.Filter(names, func(name string) bool {
		cut := net.Copy()
		cut.Cut("_"+name, gangs.Equal("name", name).Texts("job")[0])
		return isRight(cut, name, "job")
	}), []string{"Al", "Jim", "John", "Lance", "George"})
	testkit.Equal(t, "a tie has no winner", net.Probe("Ken").Until(0).Winner("job"), "")
}

func TestATableAsPeopleTypeIt(t *testing.T) {
	net := iac.FromTable(dataset.FromRows([]string{"pet", "furry", "barks", "legs", "note"},
		[][]any{{"cat", "yes", "no", 4, nil}, {"dog", "yes", "yes", 4, nil}, {"dog", nil, "yes", 3, nil}}))
	testkit.Equal(t, "units", net.Units(), []string{"cat", "dog", "furry yes", "no", "barks yes", "4", "3", "_cat", "_dog", "_dog_2"})
	testkit.Equal(t, "the animal that barks", net.Probe("barks yes").Winner("pet"), "dog")
}

func TestFiguresAndKeeping(t *testing.T) {
	net := testkit.Kept(t, iac.FromTable(classics.Gangs()))
	recall := testkit.Kept(t, net.Probe("ken"))
	testkit.Contains(t, net.Figure().String(), "gang: Jets, Sharks.")
	testkit.Contains(t, net.WeightsOnto("_Ken").String(), "job: burglar 1.00.")
	testkit.Contains(t, recall.Figure().String(), "Cue: Ken", "gang: Sharks 0.51.")
	testkit.Contains(t, recall.Curves("20s", "Ken", "burglar", "_Nick", "_Neal").Description(), "; Ken, a line", "; _Nick = _Neal, a line")
	testkit.Contains(t, recall.Active().String(), "Ken 0.81")
	testkit.Equal(t, "table", recall.Table().Numbers("Ken")[100], recall.Activation("Ken"))
}

func TestMistakesAreSentences(t *testing.T) {
	net := iac.FromTable(classics.Gangs())
	testkit.Stops(t, "Sharks", func() { net.Probe("Shark") })
	testkit.Stops(t, "at least one unit", func() { net.Probe() })
	testkit.Stops(t, `"Lance" is linked to ["_Lance"]`, func() { net.Cut("Lance", "burglar") })
	testkit.Stops(t, "a name of its own", func() { net.AddPool("pet", "Ken") })
	testkit.Stops(t, "no recall yet", func() { iac.Recall{}.Figure() })
	net.Rest = -0.5
	testkit.Stops(t, "Rest", func() { net.Probe("Ken") })
}
