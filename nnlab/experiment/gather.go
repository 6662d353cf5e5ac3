package experiment

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
)

// maxMeasures bounds the results, in which every trial has room for every measure.
const maxMeasures = 1000

// gatherer turns the logs of the trials into rows.
type gatherer struct {
	Results
	outer   int            // the number of parameters that the design has
	places  map[place]int  // the position in settings
	known   map[point]bool // the levels that the inner parameters have had
	lastRow []int          // for each setting, its latest row
}

// place is a setting of the design's parameters (parent is negative), or such a
// place with one more parameter that a trial set itself.
type place struct {
	parent int
	point
}

func (d *Design) gather(logs []log, seed int) Results {
	g := gatherer{outer: len(d.parameters), places: map[place]int{}, known: map[point]bool{},
		Results: Results{parameters: slices.Clone(d.parameters), seed: seed, repeats: d.repeats, planned: len(logs)}}
	logs = slices.DeleteFunc(logs, func(l log) bool { return !l.finished })
	slices.SortFunc(logs, func(a, b log) int { return cmp.Or(a.setting-b.setting, a.repeat-b.repeat) })
	g.finished = len(logs)
	for _, l := range logs {
		for _, rec := range l.records {
			g.add(d, &l, rec)
		}
	}
	if len(g.rows) == 0 {
		mistake.Check(progress.Err())
		mistake.Panicf(`the trials measured nothing: end the trial with a line such as t.Record("error", value)`)
	}
	return g.Results
}

func (g *gatherer) add(d *Design, l *log, rec record) {
	if len(g.rows) == 0 {
		g.addInner(rec.at)
	}
	g.checkInner(rec.at)
	s := g.settingAt(d, l.setting, rec.at)
	if last := g.lastRow[s]; last < 0 || g.rows[last].repeat != l.repeat {
		g.lastRow[s] = len(g.rows)
		g.rows = append(g.rows, row{setting: s, repeat: l.repeat, seed: l.seed})
	}
	m := slices.Index(g.measures, rec.measure)
	if m < 0 {
		checkNewName(rec.measure, namesOf(g.parameters))
		if len(g.measures) == maxMeasures {
			mistake.Panicf("the trials record more than %d measures, such as %q: use the same names in every trial, and At for what varies", maxMeasures, rec.measure)
		}
		m = len(g.measures)
		g.measures = append(g.measures, rec.measure)
	}
	r := &g.rows[g.lastRow[s]]
	if m >= len(r.tallies) {
		r.tallies = append(r.tallies, make([]tally, len(g.measures)-len(r.tallies))...)
	}
	r.tallies[m].merge(rec.tally)
}

func (g *gatherer) addInner(at *point) {
	if at != nil {
		g.addInner(at.before)
		checkNewName(at.name, namesOf(g.parameters))
		g.parameters = append(g.parameters, parameter{name: at.name, inner: true})
	}
}

func (g *gatherer) checkInner(at *point) {
	j := len(g.parameters) - 1
	for ; at != nil && j >= g.outer && at.name == g.parameters[j].name; j-- {
		at = at.before
	}
	if at != nil || j >= g.outer {
		mistake.Panicf("every Record of an experiment needs the same At before it, but these differ: run two experiments")
	}
}

// settingAt returns the position of a setting, which it adds if it is new.
func (g *gatherer) settingAt(d *Design, outer int, at *point) int {
	key := place{parent: -1 - outer}
	if at != nil {
		key = place{g.settingAt(d, outer, at.before), point{name: at.name, level: at.level}}
	}
	if s, seen := g.places[key]; seen {
		return s
	}
	var levels []level
	if at == nil {
		for j, p := range d.parameters {
			levels = append(levels, p.levels[d.position(outer, j)])
		}
	} else {
		levels = append(slices.Clip(g.settings[key.parent]), at.level)
		if p := &g.parameters[len(levels)-1]; !g.known[key.point] {
			p.levels = append(p.levels, at.level)
			g.known[key.point] = true
		}
	}
	g.places[key] = len(g.settings)
	g.settings = append(g.settings, levels)
	g.lastRow = append(g.lastRow, -1)
	return g.places[key]
}
