// Package experiment runs a trial for every combination of some parameters,
// repeatedly and on all cores, and shows what came out.
//
//	results := experiment.Vary("eta", 0.01, 0.1, 1).Repeats(10).Seed(1).Run(func(t experiment.Trial) {
//		run := backprop.Train(task, backprop.Config{Eta: t.Number("eta"), Epochs: 100, Seed: t.Seed})
//		t.Record("test error", run.TestError())
//	})
//
// Trials run at the same time, so a trial must not change anything outside
// itself: it makes its own net, and takes all its randomness from its seed. The
// results are then the same on any number of cores. Package trend, below this
// one, fits curves to them.
package experiment

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Design is the plan of an experiment. Its methods return a changed copy.
type Design struct {
	parameters []parameter
	values     [][]any // of each parameter, as they were given
	repeats    int
	seed       []int
}

// maxTrials is the most trials in one experiment.
const maxTrials = 1_000_000

// Vary starts an experiment with one parameter. See [Design.Vary].
func Vary(name string, values ...any) Design { return Design{}.Vary(name, values...) }

// Repeats starts an experiment that runs the same trial several times.
func Repeats(count int) Design { return Design{}.Repeats(count) }

// Vary adds a parameter. Its values are numbers, words or truth values, given one
// by one or as a list such as [Steps].
func (d Design) Vary(name string, values ...any) Design {
	checkNewName(name, namesOf(d.parameters))
	var given []any
	for _, value := range values {
		if list := reflect.ValueOf(value); list.Kind() == reflect.Slice || list.Kind() == reflect.Array {
			for i := range list.Len() {
				given = append(given, list.Index(i).Interface())
			}
		} else {
			given = append(given, value)
		}
	}
	if len(given) == 0 {
		mistake.Panicf("the parameter %q has no values: write them after its name, as in Vary(%q, 1, 2, 5)", name, name)
	}
	p, seen := parameter{name: name}, map[level]bool{}
	for _, value := range given {
		l := levelOf(name, value)
		if seen[l] {
			mistake.Panicf("the parameter %q has the value %v twice: use Repeats to run a setting again", name, l)
		}
		p.levels = append(p.levels, l)
		seen[l] = true
	}
	d.parameters = append(slices.Clip(d.parameters), p)
	d.values = append(slices.Clip(d.values), given)
	return d
}

// Repeats sets the number of trials for each setting. It is 1 if not set.
func (d Design) Repeats(count int) Design {
	mistake.UnlessWithin("the number of repeats", count, 1, maxTrials)
	d.repeats = count
	return d
}

// Seed sets the seed from which every trial gets its own. If it is not set, a
// fresh one is drawn, which the results show.
func (d Design) Seed(seed int) Design {
	d.seed = []int{seed}
	return d
}

// Run calls trial for each repeat of each setting. After an interrupt the
// results hold the trials that had finished.
func (d Design) Run(trial func(Trial)) Results {
	d.repeats = max(1, d.repeats)
	count := float64(d.repeats)
	for _, p := range d.parameters {
		count *= float64(len(p.levels))
	}
	if count > maxTrials {
		mistake.Panicf("the experiment would have %.0f trials, but %d is the most: use fewer values or repeats", count, maxTrials)
	}
	seed := random.Optional(d.seed)
	return d.gather(d.runAll(trial, int(count), seed), seed)
}

// runAll goes repeat by repeat, so that an interrupted experiment still covers every setting.
func (d *Design) runAll(trial func(Trial), count, seed int) []log {
	logs, settings := make([]log, count), count/d.repeats
	var filling sync.Mutex // a trial may outlast an interrupt, but then leaves logs alone
	progress.Track("Experiment", count, func(job *progress.Job) {
		run := func(i int) {
			if progress.Interrupted() {
				return
			}
			l := log{setting: i % settings, repeat: i/settings + 1, seed: nthSeed(seed, 2*i), finished: true}
			trial(Trial{Seed: l.seed, RepeatSeed: nthSeed(seed, 2*l.repeat-1), Repeat: l.repeat, design: d, log: &l})
			filling.Lock()
			defer filling.Unlock()
			if !progress.Interrupted() {
				logs[i] = l
				job.Advance(1)
			}
		}
		job.Await(func() { parallel.For(count, run) })
	})
	filling.Lock()
	defer filling.Unlock()
	return logs
}

// nthSeed gives seeds that are never 0, never repeat, and lie far enough apart
// for a trial to use Seed+1, Seed+2 and so on as well.
func nthSeed(seed, n int) int {
	const prime, goldenStride = 999_999_937, 618_033_950
	return 1 + int((uint64(random.New(seed))%prime+uint64(n)*goldenStride)%prime)
}

// position says which value of parameter j a setting has. The last parameter changes fastest.
func (d *Design) position(setting, j int) int {
	for _, later := range d.parameters[j+1:] {
		setting /= len(later.levels)
	}
	return setting % len(d.parameters[j].levels)
}

// Steps lists the numbers from first up to last, a step apart: Steps(0, 1, 0.25)
// is 0, 0.25, 0.5, 0.75, 1.
func Steps(first, last, step float64) []float64 {
	count := math.Floor((last-first)/step+1e-9) + 1
	if !(count >= 1 && count <= maxTrials) || math.IsInf(step, 0) {
		mistake.Panicf("steps of %v from %v to %v do not give from 1 to %d values", step, first, last, maxTrials)
	}
	return series(int(count), func(i float64) float64 {
		if v := first + i*step; math.Abs(v) > 1e-9*math.Abs(step) {
			return v
		}
		return 0
	})
}

// Geometric lists count numbers from first to last, each the same factor times
// the one before: Geometric(0.01, 1, 3) is 0.01, 0.1, 1.
func Geometric(first, last float64, count int) []float64 {
	mistake.UnlessWithin("the number of values", count, 2, maxTrials)
	if !(first > 0 && last > 0) || math.IsInf(first+last, 0) {
		mistake.Panicf("a geometric series cannot run from %v to %v: both ends must be above 0", first, last)
	}
	return series(count, func(i float64) float64 { return first * math.Pow(last/first, i/float64(count-1)) })
}

// series rounds its values to 12 digits, so that 3 × 0.1 is the 0.3 that a student types.
func series(count int, value func(i float64) float64) []float64 {
	return lists.Make(count, func(i int) float64 {
		return mistake.Must(strconv.ParseFloat(strconv.FormatFloat(value(float64(i)), 'g', 12, 64), 64))
	})
}
