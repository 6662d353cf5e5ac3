package experiment

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
)

// maxMeasures bounds the results, in which every trial has room for every measure.
const maxMeasures = 1000

// gatherer turns the logs of the trials into rows. Its first settings are those of the design.
type gatherer struct {
	Results
	outer  int            // the number of parameters that the design has
	places map[place]int  // the position in settings
	known  map[point]bool // the levels that the inner parameters have had
}

// place is a setting with one more parameter, which a trial set itself.
type place struct {
	setting int
	point
}

func (d *Design) gather(logs []log, seed int) Results {
	g := gatherer{outer: len(d.parameters), places: map[place]int{}, known: map[point]bool{},
		Results: Results{parameters: slices.Clone(d.parameters), seed: seed, repeats: d.repeats, planned: len(logs)}}
	g.settings = lists.Make(len(logs)/d.repeats, func(setting int) []level {
		return lists.Make(g.outer, func(j int) level { return d.parameters[j].levels[d.position(setting, j)] })
	})
	logs = slices.DeleteFunc(logs, func(l log) bool { return !l.finished })
	slices.SortFunc(logs, func(a, b log) int { return cmp.Or(a.setting-b.setting, a.repeat-b.repeat) })
	g.finished = len(logs)
	for _, l := range logs {
		g.add(l)
	}
	if len(g.rows) == 0 {
		mistake.Check(progress.Err())
		mistake.Panicf(`the trials measured nothing: end the trial with a line such as t.Record("error", value)`)
	}
	return g.Results
}

// add gives a trial a row for each setting at which it recorded something.
func (g *gatherer) add(l log) {
	rowAt := map[int]int{}
	for _, rec := range l.records {
		g.checkInner(rec.at)
		s := g.settingAt(l.setting, rec.at)
		if _, found := rowAt[s]; !found {
			rowAt[s] = len(g.rows)
			g.rows = append(g.rows, row{setting: s, repeat: l.repeat, seed: l.seed})
		}
		m, r := g.measure(rec.measure), &g.rows[rowAt[s]]
		r.tallies = append(r.tallies, make([]tally, max(0, m+1-len(r.tallies)))...)
		r.tallies[m].merge(rec.tally)
	}
}

// checkInner stops unless a record has the inner parameters of the first record.
func (g *gatherer) checkInner(at []point) {
	if len(g.rows) == 0 {
		for _, p := range at {
			checkNewName(p.name, namesOf(g.parameters))
			g.parameters = append(g.parameters, parameter{name: p.name, inner: true})
		}
	}
	if !slices.EqualFunc(at, g.parameters[g.outer:], func(p point, inner parameter) bool { return p.name == inner.name }) {
		mistake.Panicf("every Record of an experiment needs the same At before it, but these differ: run two experiments")
	}
}

// measure returns the position of a measure, which it adds if it is new.
func (g *gatherer) measure(name string) int {
	if m := slices.Index(g.measures, name); m >= 0 {
		return m
	}
	checkNewName(name, namesOf(g.parameters))
	if len(g.measures) == maxMeasures {
		mistake.Panicf("the trials record more than %d measures, such as %q: use the same names in every trial, and At for what varies", maxMeasures, name)
	}
	g.measures = append(g.measures, name)
	return len(g.measures) - 1
}

// settingAt returns the position of a setting with some points after it, which it adds if it is new.
func (g *gatherer) settingAt(setting int, at []point) int {
	for i, p := range at {
		if inner := &g.parameters[g.outer+i]; !g.known[p] {
			inner.levels = append(inner.levels, p.level)
			g.known[p] = true
		}
		next := place{setting, p}
		if _, seen := g.places[next]; !seen {
			g.places[next] = len(g.settings)
			g.settings = append(g.settings, append(slices.Clip(g.settings[setting]), p.level))
		}
		setting = g.places[next]
	}
	return setting
}
