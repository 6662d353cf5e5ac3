// Package params reads parameters that are declared as the fields of a struct,
// so that each has its meaning, default and range in one place:
//
//	Eta float64 `default:"0.1" min:"0" max:"100" meaning:"the learning rate"`
//
// A field is an int, a float64 or a bool. Embedded structs are read too.
package params

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Spec describes one parameter. A bool counts as 0 or 1.
type Spec struct {
	Name, Meaning     string
	Kind              reflect.Kind
	Default, Min, Max float64
	index             []int
}

var specsByType sync.Map

// Of lists the parameters of a struct, or of a pointer to one. Nil has none.
func Of(holder any) []Spec {
	v := reflect.Indirect(reflect.ValueOf(holder))
	if v.Kind() != reflect.Struct {
		return nil
	}
	if specs, ok := specsByType.Load(v.Type()); ok {
		return specs.([]Spec)
	}
	var specs []Spec
	for _, field := range reflect.VisibleFields(v.Type()) {
		if meaning := field.Tag.Get("meaning"); meaning != "" {
			specs = append(specs, Spec{
				Name: field.Name, Meaning: meaning, Kind: field.Type.Kind(), index: field.Index,
				Default: number(field.Tag.Get("default"), 0),
				Min:     number(field.Tag.Get("min"), math.Inf(-1)), Max: number(field.Tag.Get("max"), math.Inf(1)),
			})
		}
	}
	specsByType.Store(v.Type(), specs)
	return specs
}

func number(tag string, absent float64) float64 {
	switch tag {
	case "", "false":
		return absent
	case "true":
		return 1
	}
	return mistake.Must(strconv.ParseFloat(tag, 64))
}

// Defaults returns a T with every parameter at its default.
func Defaults[T any]() T {
	var holder T
	for _, s := range Of(holder) {
		s.Set(&holder, s.Default)
	}
	return holder
}

// Get returns the parameter's value in holder.
func (s Spec) Get(holder any) float64 {
	switch field := reflect.Indirect(reflect.ValueOf(holder)).FieldByIndex(s.index); {
	case field.CanInt():
		return float64(field.Int())
	case field.CanFloat():
		return field.Float()
	case field.Bool():
		return 1
	}
	return 0
}

// Set sets the parameter in the struct that holder points to.
func (s Spec) Set(holder any, value float64) {
	switch field := reflect.ValueOf(holder).Elem().FieldByIndex(s.index); {
	case field.CanInt():
		field.SetInt(int64(value))
	case field.CanFloat():
		field.SetFloat(value)
	default:
		field.SetBool(value != 0)
	}
}

// Check says why the parameter cannot have a value, or returns nil.
func (s Spec) Check(value float64) error {
	if value >= s.Min && value <= s.Max && !math.IsInf(value, 0) {
		return nil
	}
	return fmt.Errorf("%s is %v, but it must be %s", s.Name, value, s.Range())
}

// Check names the parameters of holder that are out of range, or returns nil.
func Check(holder any) error {
	return errors.Join(lists.Map(Of(holder), func(s Spec) error { return s.Check(s.Get(holder)) })...)
}

// Range says in words which values are allowed.
func (s Spec) Range() string {
	switch low, high := figure.Format(s.Min), figure.Format(s.Max); {
	case s.Kind == reflect.Bool:
		return "true or false"
	case math.IsInf(s.Min, 0) && math.IsInf(s.Max, 0):
		return "any number"
	case math.IsInf(s.Max, 0):
		return low + " or more"
	case math.IsInf(s.Min, 0):
		return high + " or less"
	default:
		return "from " + low + " to " + high
	}
}

// Header is the header of a table made of [Spec.Row].
func Header() []string { return []string{"parameter", "value", "default", "range", "meaning"} }

// Row describes the parameter, at a value, as a row of a table.
func (s Spec) Row(value float64) []any {
	text := func(v float64) string {
		if s.Kind == reflect.Bool {
			return strconv.FormatBool(v != 0)
		}
		return fmt.Sprintf("%.12g", v) // a setting is shown as it was typed
	}
	return []any{s.Name, text(value), text(s.Default), s.Range(), s.Meaning}
}

// Table lists the parameters of holder with their values.
func Table(holder any) figure.Table {
	return figure.Table{Header: Header(), Rows: lists.Map(Of(holder), func(s Spec) []any { return s.Row(s.Get(holder)) })}
}

// Sentence lists the parameters of holder with their values: "Steps 100, Eta 0.25."
func Sentence(holder any) string {
	return strings.Join(lists.Map(Table(holder).Rows, func(row []any) string { return fmt.Sprint(row[0], " ", row[1]) }), ", ") + "."
}
