package experiment

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

type parameter struct {
	name   string
	levels []level
	inner  bool // set inside the trials, by Trial.At
}

// level is one value of a parameter: a word if it has text, or else a number.
type level struct {
	number float64
	text   string
}

func levelOf(name string, value any) level {
	v := reflect.ValueOf(value)
	_, named := value.(fmt.Stringer)
	switch {
	case named, v.Kind() == reflect.String, v.Kind() == reflect.Bool:
		return level{text: cmp.Or(fmt.Sprint(value), `""`)}
	case v.CanInt(), v.CanUint(), v.CanFloat():
		if number := v.Convert(reflect.TypeFor[float64]()).Float(); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return level{number: number}
		}
	}
	mistake.Panicf("the parameter %q cannot have the value %v: give ordinary numbers, words or truth values", name, value)
	return level{}
}

// String has enough digits to run the setting again.
func (l level) String() string { return cmp.Or(l.text, strconv.FormatFloat(l.number, 'g', 12, 64)) }

// rounded is the level as an axis has it.
func (l level) rounded() string { return cmp.Or(l.text, figure.Format(l.number)) }

// labels names sorted levels along an axis, rounded unless two would then look the same.
func labels(levels []level) []string {
	if names := lists.Map(levels, level.rounded); len(slices.Compact(slices.Clone(names))) == len(levels) {
		return names
	}
	return lists.Map(levels, level.String)
}

// cell is the level in a table.
func (l level) cell() any {
	if l.text != "" {
		return l.text
	}
	return l.number
}

func (l level) numberFor(name string) float64 {
	if l.text != "" {
		mistake.Panicf("the parameter %q is %q, which is not a number: read it with Text", name, l.text)
	}
	return l.number
}

func (l level) wholeFor(name string) int {
	number := l.numberFor(name)
	if number != math.Round(number) {
		mistake.Panicf("the parameter %q is %v, which is not a whole number: read it with Number", name, number)
	}
	return int(number)
}

func (p parameter) numeric() bool {
	return !slices.ContainsFunc(p.levels, func(l level) bool { return l.text != "" })
}

// sorted returns the levels from low to high, or as they were given if they are words.
func (p parameter) sorted() []level {
	if !p.numeric() {
		return p.levels
	}
	return slices.SortedFunc(slices.Values(p.levels), func(a, b level) int { return cmp.Compare(a.number, b.number) })
}

func namesOf(parameters []parameter) []string {
	return lists.Map(parameters, func(p parameter) string { return p.name })
}

func find(parameters []parameter, name string) int {
	if j := slices.IndexFunc(parameters, func(p parameter) bool { return p.name == name }); j >= 0 {
		return j
	}
	if len(parameters) == 0 {
		mistake.Panicf("there is no parameter %q: add it to the experiment with Vary", name)
	}
	return mistake.Must(words.Find("parameter", name, namesOf(parameters)))
}

// checkNewName refuses a name that cannot head a column beside those that are taken.
func checkNewName(name string, taken []string) {
	switch {
	case name == "":
		mistake.Panicf("a parameter or measure needs a name")
	case slices.Contains(taken, name):
		mistake.Panicf("the experiment already has something called %q: choose another name", name)
	}
}
