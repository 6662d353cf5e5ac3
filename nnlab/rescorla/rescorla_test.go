package rescorla_test

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/rescorla"
)

func Example() {
	rat := rescorla.New()
	rat.Train(10, "A+")
	rat.Train(10, "AB+")
	fmt.Printf("%.2f %.2f\n", rat.Strength("A"), rat.Strength("B"))
	// Output: 0.95 0.05
}

func TestTheClassicEffects(t *testing.T) {
	for _, effect := range []struct {
		name   string
		phases [][]string
		times  int
		a, b   float64
	}{
		{"acquisition", [][]string{{"A+"}}, 10, .8926, 0},
		{"extinction", [][]string{{"A+"}, {"A-"}}, 10, .0958, 0},
		{"blocking", [][]string{{"A+"}, {"AB+"}}, 10, .9460, .0534},
		{"its control", [][]string{{"AB+"}}, 10, .4970, .4970},
		{"overshadowing", [][]string{{"AB+"}}, 10, .7455, .2485},
		{"conditioned inhibition", [][]string{{"A+", "AB−"}}, 50, .9900, -.9862},
		{"over-expectation", [][]string{{"A+", "B+"}, {" A B + "}}, 10, .5024, .5024},
	} {
		rat := rescorla.New()
		if effect.name == "overshadowing" {
			rat.SetSalience("A", 0.75)
			rat.SetSalience("B", 0.25)
		}
		for _, trials := range effect.phases {
			rat = testkit.Kept(t, rat)
			rat.Train(effect.times, trials...)
		}
		testkit.Near(t, effect.name+": A", rat.Strength("A"), effect.a, 0.0001)
		testkit.Near(t, effect.name+": B", rat.Strength("B"), effect.b, 0.0001)
	}
}

func TestTheRecordCoversEveryPhase(t *testing.T) {
	rat := rescorla.New()
	rat.Beta = 1
	rat.Train(1, "A+")
	rat.Copy().Train(5, "A+")
	rat.Train(1, "B+", "BC-")
	table := rat.Table()
	testkit.Equal(t, "kinds", table.Texts("kind"), []string{"A+", "B+", "BC−"})
	testkit.Equal(t, "numbers", table.Points("surprise", "A", "B", "C").Values, [][]float64{{1, 0.5, 0, 0}, {1, 0.5, 0.5, 0}, {-0.5, 0.5, 0.25, -0.25}})
	testkit.Contains(t, rat.Figure().Description(), "strength V against trial")
}

func TestMistakesAreSentences(t *testing.T) {
	rat := rescorla.New()
	for trial, hint := range map[string]string{"A": "end in + or -", "tone+": "capital letter", "A+, B+": "its own quotes", "AA+": "twice", "+": "the cage"} {
		testkit.Stops(t, hint, func() { rat.Train(1, trial) })
	}
	rat.Beta = 2
	testkit.Stops(t, "swing ever wider", func() { rat.Train(1000, "ABC+") })
	testkit.Equal(t, "strength after the refusal", rat.Strength("ABC"), 0)
	testkit.Stops(t, "no trials yet", func() { rat.Table() })
}
