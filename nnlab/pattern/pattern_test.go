package pattern_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestLawsOfPatterns(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		rows, columns, seed := rapid.IntRange(1, 20).Draw(t, "rows"), rapid.IntRange(1, 20).Draw(t, "columns"), rapid.Int().Draw(t, "seed")
		p, rate := pattern.Random(rows, columns, seed), rapid.Float64Range(0, 1).Draw(t, "rate")
		active := rapid.IntRange(0, p.Len()).Draw(t, "active")
		partial := p.Partial(rate, seed)
		for law, holds := range map[string]bool{
			"Draw reads String":       pattern.Draw(p.String()).Equal(p),
			"Of reads both spellings": pattern.Of(p.Signs()...).Equal(p) && pattern.Of(p.Bits()...).Equal(p),
			"Active lists the on":     pattern.AllOff(rows, columns).TurnOn(slices.Collect(p.Active())...).Equal(p),
			"the inverse is furthest": pattern.Hamming(p, p.Inverse()) == p.Len() && pattern.Overlap(p, p.Inverse()) == -1,
			"the ends of noise":       p.Noisy(0, seed).Equal(p) && p.Noisy(1, seed).Equal(p.Inverse()),
			"more noise flips more": pattern.Hamming(p, p.Noisy(rate, seed)) ==
				pattern.Hamming(p, p.Noisy(rate/2, seed))+pattern.Hamming(p.Noisy(rate/2, seed), p.Noisy(rate, seed)),
			"a partial cue is a part": partial.And(p).Equal(partial) && partial.Or(p).Equal(p),
			"it leaves out its share": p.Count()-partial.Count() == int(math.Round(rate*float64(p.Count()))),
			"Sparse counts exactly":   pattern.Sparse(rows, columns, active, seed).Count() == active,
			"nothing changed p":       p.Equal(pattern.Random(rows, columns, seed)),
		} {
			if !holds {
				t.Fatal(law)
			}
		}
	})
}

func TestNoiseHasItsRate(t *testing.T) {
	for _, rate := range []float64{0.001, 0.1, 0.5, 0.73} {
		testkit.Near(t, "share flipped", float64(pattern.AllOff(1000, 1000).Noisy(rate, 1).Count())/1e6, rate, 4*math.Sqrt(rate*(1-rate)/1e6))
	}
}

func TestAFreshSeedIsShownAndRepeats(t *testing.T) {
	p := pattern.Random(10, 10)
	var seed int
	if _, err := fmt.Sscanf(p.Tile().Caption, "(seed %d)", &seed); err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, "again", pattern.Random(10, 10, seed).String(), p.String())
}

func TestFitCropsScalesAndKeepsAStrokeThin(t *testing.T) {
	corner := pattern.Draw("......", "...#..", "...##.", "......")
	testkit.Equal(t, "doubled", corner.Fit(4, 4).String(), "##..\n##..\n####\n####")
	testkit.Equal(t, "halved", corner.Fit(4, 4).Fit(2, 2).String(), "#.\n##")
	testkit.Equal(t, "a stroke", pattern.AllOn(9, 1).Fit(5, 5).String(), "..#..\n..#..\n..#..\n..#..\n..#..")
}

func TestMistakesGetOneSentence(t *testing.T) {
	p := pattern.AllOn(2, 3)
	for want, misuse := range map[string]func(){
		"has 2 at position 1":                       func() { pattern.Of(1, 2) },
		"has NaN at position 0":                     func() { pattern.Of(math.NaN()) },
		"has 0 at position 2":                       func() { pattern.Of(1, -1, 0) },
		"line 2 of the drawing has 1 units":         func() { pattern.Draw("##", "#") },
		"line 1 of the drawing has a 'x'":           func() { pattern.Draw("#x") },
		"the drawing is empty":                      func() { pattern.Draw("\n") },
		"cannot have 0 rows":                        func() { pattern.AllOff(0, 3) },
		"one pattern has 6 units but the other has": func() { pattern.Hamming(p, pattern.Of(1)) },
		"there is no unit 6":                        func() { p.TurnOn(6) },
		"do not fit in a pattern of 2 × 3":          func() { p.TopRowsOff(3) },
		"do not fill 4 rows of 2":                   func() { p.Reshape(4, 2) },
		"an odd number":                             func() { pattern.Mixture(p, p) },
		"the noise rate is 2":                       func() { p.Noisy(2) },
		"the pattern is blank":                      func() { p.Inverse().Fit(4, 4) },
		"has not been made yet":                     func() { pattern.Pattern{}.Figure() },
	} {
		testkit.Stops(t, want, misuse)
	}
}

func TestADigitAboveOneInADrawing(t *testing.T) {
	testkit.Stops(t, "has a 2, but a unit or a weight here is only 0 or 1", func() { pattern.Draw("12") })
}
