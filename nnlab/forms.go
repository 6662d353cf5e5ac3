package nnlab

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// maxFigures is the most figures that are made of one list of things.
const maxFigures = 1000

// figuresOf chooses the form in which each thing is shown.
func figuresOf(things []any) []figure.Figure {
	var figures []figure.Figure
	for len(things) > 0 {
		if len(figures) == maxFigures {
			mistake.Panicf("these things make more than %d figures: show or save a part of them", maxFigures)
		}
		f, used := firstFigure(things)
		figures = append(figures, f)
		things = things[used:]
	}
	return figures
}

func figureOfAll(things []any) figure.Figure {
	figures := figuresOf(things)
	if len(figures) == 1 {
		return figures[0]
	}
	return figure.New(figure.Panels{Figures: figures, Columns: 1})
}

// firstFigure makes one figure of the first thing and those that go with it.
func firstFigure(things []any) (f figure.Figure, used int) {
	if patterns := leading(things, as[pattern.Pattern]); len(patterns) > 0 {
		return pattern.Gallery(patterns...), len(patterns)
	}
	if words := leading(things, wordOf); len(words) > 0 {
		text := strings.Join(words, " ")
		return figure.New(figure.Text{Body: text, Fixed: strings.Contains(text, "\n")}), len(words)
	}
	return figureOf(things[0]), 1
}

func leading[T any](things []any, convert func(any) (T, bool)) []T {
	var converted []T
	for _, thing := range things {
		value, ok := convert(thing)
		if !ok {
			break
		}
		converted = append(converted, value)
	}
	return converted
}

func as[T any](thing any) (T, bool) {
	value, ok := thing.(T)
	return value, ok
}

// wordOf writes a string, a number or a truth value.
func wordOf(thing any) (string, bool) {
	v := reflect.ValueOf(thing)
	if _, showable := thing.(figure.Showable); showable || !isWord(v.Kind()) {
		return "", false
	}
	if _, named := thing.(fmt.Stringer); v.CanFloat() && !named {
		return figure.Format(v.Float()), true
	}
	return fmt.Sprint(thing), true
}

func isWord(kind reflect.Kind) bool {
	return kind >= reflect.Bool && kind <= reflect.Float64 || kind == reflect.String
}

func figureOf(thing any) figure.Figure {
	v := reflect.ValueOf(thing)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		mistake.Panicf("there is nothing to show: the value is nil, so it has not been made yet")
	}
	if chart, ok := foreignChart(thing, "svg"); ok {
		return figure.New(chart)
	}
	switch t := thing.(type) {
	case figure.Showable:
		return t.Figure()
	case figure.Content:
		return figure.New(t)
	case figure.Matrix:
		return figure.HeatMapOf(t)
	case []pattern.Pattern:
		return pattern.Gallery(t...)
	case [][]pattern.Pattern:
		return pattern.Grid(t...)
	case error, fmt.Stringer:
		return figure.Say(fmt.Sprint(t))
	}
	v = reflect.Indirect(v)
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		return figureOfList(v)
	case reflect.Map:
		entries := entriesOf(v)
		return firstRows(len(entries), mapHeader(), func(i int) []any { return entries[i].cells() })
	case reflect.Struct:
		if params.Of(thing) != nil {
			return figure.New(params.Table(thing))
		}
		return figure.New(figure.Table{Header: fieldNames(v.Type()), Rows: [][]any{fieldCells(v)}})
	case reflect.Func:
		mistake.Panicf("a function cannot be shown: put ( ) after its name to call it")
	}
	return figure.Say(fmt.Sprint(v))
}

func figureOfList(list reflect.Value) figure.Figure {
	if list.Len() == 0 {
		return figure.Say("(an empty list)")
	}
	element := list.Type().Elem()
	switch {
	case element.Implements(reflect.TypeFor[figure.Showable]()), element.Kind() == reflect.Interface:
		return figureOfAll(elements(list, reflect.Value.Interface))
	case isWord(element.Kind()):
		return figureOfWords(list)
	case element.Kind() == reflect.Struct:
		return firstRows(list.Len(), fieldNames(element), func(i int) []any { return fieldCells(list.Index(i)) })
	case !isList(element.Kind()):
		return figureOfAll(elements(list, reflect.Value.Interface))
	case isNumber(element.Elem()):
		return figure.HeatMapOf(matrixOf(list))
	}
	return firstRows(list.Len(), nil, func(i int) []any { return elements(list.Index(i), cellOf) })
}

// figureOfWords writes a short list out, and draws a long list of numbers as a line.
func figureOfWords(list reflect.Value) figure.Figure {
	const most = 100
	if list.Len() <= most {
		return figure.Say("[" + strings.Join(leading(elements(list, reflect.Value.Interface), wordOf), ", ") + "]")
	}
	if !isNumber(list.Type().Elem()) {
		return firstRows(list.Len(), nil, func(i int) []any { return []any{cellOf(list.Index(i))} })
	}
	positions := lists.Below[int](list.Len())
	return figure.Lines(positions, elements(list, toFloat)).XLabel("position in the list")
}

func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 }

// isPlainNumber leaves out the numbers that have names, such as a time.Month.
func isPlainNumber(t reflect.Type) bool {
	return isNumber(t) && !t.Implements(reflect.TypeFor[fmt.Stringer]())
}

func isList(kind reflect.Kind) bool { return kind == reflect.Slice || kind == reflect.Array }

func toFloat(v reflect.Value) float64 {
	switch {
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return v.Float()
}

// matrixOf reads a list of lists of numbers. A [][]float64 is not copied.
func matrixOf(list reflect.Value) figure.Rows {
	return elements(list, func(row reflect.Value) []float64 {
		if numbers, ok := reflect.TypeAssert[[]float64](row); ok {
			return numbers
		}
		return elements(row, toFloat)
	})
}

func elements[T any](list reflect.Value, convert func(reflect.Value) T) []T {
	return lists.Make(list.Len(), func(i int) T { return convert(list.Index(i)) })
}
