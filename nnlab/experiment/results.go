package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Results is what the trials measured. Its methods return a narrowed copy or a
// summary. Those that need one measure take the first: choose another with [Results.Of].
type Results struct {
	parameters        []parameter
	measures          []string
	settings          [][]level // a level for each parameter
	rows              []row
	fixed             []string // what Where has chosen, in words
	seed, repeats     int
	planned, finished int // trials
}

// row is what one trial measured at one setting.
type row struct {
	setting, repeat, seed int
	tallies               []tally // one for each measure, but those at the end may be absent
}

func (r row) tally(measure int) tally {
	if measure >= len(r.tallies) {
		return tally{}
	}
	return r.tallies[measure]
}

// tally keeps a mean and a spread up to date, by Welford's method.
type tally struct {
	count         int
	mean, squares float64
}

func (t *tally) add(value float64) { t.merge(tally{count: 1, mean: value}) }

func (t *tally) merge(more tally) {
	t.count += more.count
	step := (more.mean - t.mean) * float64(more.count)
	t.mean += step / float64(t.count)
	t.squares += more.squares + step*(more.mean-t.mean)
}

// value is the mean, or NaN if there is none or it is not an ordinary number.
func (t tally) value() float64 {
	if t.count == 0 || math.IsInf(t.mean, 0) {
		return math.NaN()
	}
	return t.mean
}

// spread is the sample standard deviation, or NaN for fewer than two values.
func (t tally) spread() float64 {
	if t.count < 2 || math.IsInf(t.squares, 0) {
		return math.NaN()
	}
	return math.Sqrt(t.squares / float64(t.count-1))
}

// Seed is the seed that the experiment was given or drew.
func (r Results) Seed() int { return r.seed }

// Of keeps only these measures, in this order.
func (r Results) Of(measures ...string) Results {
	if len(measures) == 0 {
		mistake.Panicf("Of needs the name of a measure: %s", words.List(r.made().measures))
	}
	old := r.made().measures
	kept := lists.Map(measures, func(name string) int { return mistake.Must(words.Find("measure", name, old)) })
	r.measures = lists.Map(kept, func(m int) string { return old[m] })
	r.rows = lists.Map(r.rows, func(row row) row {
		row.tallies = lists.Map(kept, row.tally)
		return row
	})
	return r
}

// Where keeps only the trials in which a parameter had this value.
func (r Results) Where(name string, value any) Results {
	j, wanted := find(r.made().parameters, name), levelOf(name, value)
	levels := r.parameters[j].levels
	at := slices.Index(levels, wanted)
	if at < 0 { // as a caption writes it
		at = slices.IndexFunc(levels, func(l level) bool { return l.String() == wanted.String() })
	}
	if at < 0 { // as an axis writes it
		at = slices.Index(labels(levels), wanted.rounded())
	}
	if at < 0 {
		mistake.Panicf("the parameter %q was never %v: its values were %s", name, wanted, words.List(lists.Map(levels, level.String)))
	}
	r = r.where(j, levels[at])
	if len(r.rows) == 0 {
		mistake.Panicf("nothing was measured with %s", strings.Join(r.fixed, ", "))
	}
	return r
}

func (r Results) where(j int, wanted level) Results {
	r.fixed = append(slices.Clip(r.fixed), fmt.Sprintf("%s = %v", r.parameters[j].name, wanted))
	r.rows = lists.Filter(r.rows, func(row row) bool { return r.settings[row.setting][j] == wanted })
	r.parameters = without(r.parameters, j)
	r.settings = lists.Map(r.settings, func(levels []level) []level { return without(levels, j) })
	return r
}

func without[T any](items []T, i int) []T {
	if i >= len(items) {
		return items
	}
	return slices.Concat(items[:i], items[i+1:])
}

// Setting is a value for each parameter, and how a measure came out there.
type Setting struct {
	Measure      string
	Mean, Spread float64 // over the repeats; Spread is the standard deviation, or NaN for one trial
	Trials       int

	parameters []parameter
	levels     []level
	rank       string // such as "Lowest"
}

// Number returns the value of a parameter.
func (s Setting) Number(name string) float64 { return s.level(name).numberFor(name) }

// Int returns the value of a parameter that is a whole number.
func (s Setting) Int(name string) int { return s.level(name).wholeFor(name) }

// Text returns the value of a parameter as text.
func (s Setting) Text(name string) string { return s.level(name).String() }

func (s Setting) level(name string) level { return s.levels[find(s.parameters, name)] }

// Settings lists every setting that was tried. A mean is NaN if any of its
// trials recorded NaN, so that failures are never averaged away.
func (r Results) Settings() []Setting { return r.made().settingsOf(0) }

func (r Results) settingsOf(measure int) []Setting {
	tallies, tried := make([]tally, len(r.settings)), make([]bool, len(r.settings))
	for _, row := range r.rows {
		tried[row.setting] = true
		if row.tally(measure).count > 0 {
			tallies[row.setting].add(row.tally(measure).mean)
		}
	}
	var all []Setting
	for s, t := range tallies {
		if tried[s] {
			all = append(all, Setting{Measure: r.measures[measure], Mean: t.value(), Spread: t.spread(), Trials: t.count,
				parameters: r.parameters, levels: r.settings[s]})
		}
	}
	return all
}

func (s Setting) hasNoMean() bool { return math.IsNaN(s.Mean) }

// Lowest returns the setting with the lowest mean, and the first of several.
func (r Results) Lowest() Setting { return r.extreme("Lowest", 1) }

// Highest returns the setting with the highest mean, and the first of several.
func (r Results) Highest() Setting { return r.extreme("Highest", -1) }

func (r Results) extreme(rank string, sign float64) Setting {
	all := slices.DeleteFunc(r.Settings(), Setting.hasNoMean)
	if len(all) == 0 {
		mistake.Panicf("no setting has an ordinary number for %q", r.measures[0])
	}
	best := slices.MinFunc(all, func(a, b Setting) int { return cmp.Compare(sign*a.Mean, sign*b.Mean) })
	best.rank = rank
	return best
}

// Mean is the mean over all settings and repeats.
func (r Results) Mean() float64 {
	var all tally
	for _, row := range r.made().rows {
		if t := row.tally(0); t.count > 0 {
			all.add(t.mean)
		}
	}
	return all.value()
}

// Curve returns the values of the only parameter, and the mean at each.
func (r Results) Curve() (xs, means []float64) {
	if len(r.made().parameters) != 1 {
		mistake.Panicf("a curve needs one parameter, but the results have %d (%s): fix the others with Where",
			len(r.parameters), words.List(namesOf(r.parameters)))
	}
	for _, s := range r.Settings() {
		xs = append(xs, s.Number(r.parameters[0].name))
		means = append(means, s.Mean)
	}
	return xs, means
}

func (r Results) made() Results {
	if len(r.measures) == 0 {
		mistake.Panicf("there are no results yet: run the experiment first")
	}
	return r
}
