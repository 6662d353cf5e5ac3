package experiment

import (
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Trial is one repeat of one setting. It gives the values of the parameters, and
// takes the measurements.
type Trial struct {
	Seed       int // no other trial has it
	RepeatSeed int // shared by all settings in this repeat, to compare them on equal terms
	Repeat     int // from 1

	design *Design
	log    *log
	at     []point
}

// point is the value of a parameter that a trial sets itself.
type point struct {
	name  string
	level level
}

// log is what one trial did.
type log struct {
	setting, repeat, seed int
	records               []record
	finished              bool
}

type record struct {
	at      []point
	measure string
	tally
}

// Number returns the value of a parameter.
func (t Trial) Number(name string) float64 { return t.level(name).numberFor(name) }

// Int returns the value of a parameter that is a whole number.
func (t Trial) Int(name string) int { return t.level(name).wholeFor(name) }

// Text returns the value of a parameter as text.
func (t Trial) Text(name string) string { return t.level(name).String() }

// Value returns the value of a parameter as it was given to Vary. Name its type
// after the call: t.Value("clamped").(bool).
func (t Trial) Value(name string) any {
	j := find(t.design.parameters, name)
	return t.design.values[j][t.design.position(t.log.setting, j)]
}

func (t Trial) level(name string) level {
	j := find(t.design.parameters, name)
	return t.design.parameters[j].levels[t.design.position(t.log.setting, j)]
}

// Record notes a measurement: a number, or a truth value, which counts as 1 or 0.
// If a trial records the same measure several times, its result is their mean.
func (t Trial) Record(measure string, value any) {
	var number float64
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		number = v.Float()
	case v.CanInt():
		number = float64(v.Int())
	case v.Kind() != reflect.Bool:
		mistake.Panicf("the measure %q must be a number or a truth value, not a %s", measure, v.Kind())
	case v.Bool():
		number = 1
	}
	l := t.log
	if last := len(l.records) - 1; last < 0 || !slices.Equal(l.records[last].at, t.at) || l.records[last].measure != measure {
		l.records = append(l.records, record{at: t.at, measure: measure})
	}
	l.records[len(l.records)-1].add(number)
}

// At is for a trial that follows one net through time or damage, and so sets a
// parameter itself: t.At("lesion", 0.2).Record("distance", 3).
func (t Trial) At(name string, value any) Trial {
	t.at = append(slices.Clip(t.at), point{name, levelOf(name, value)})
	return t
}
