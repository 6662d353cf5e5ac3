package nnlab

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// firstRows makes a table of as many rows as can be shown, and says if there are more.
func firstRows(count int, header []string, row func(i int) []any) figure.Figure {
	table := figure.Table{Header: header, Rows: lists.Make(min(count, figure.MaxRows), row)}
	if count > len(table.Rows) {
		return figure.New(table).Caption(fmt.Sprintf("The first %d of %d rows.", len(table.Rows), count))
	}
	return figure.New(table)
}

// An entry is a key of a map with its value, and what it is sorted by.
type entry struct {
	key, value reflect.Value
	number     float64
	text       string
}

func mapHeader() []string { return []string{"key", "value"} }

func (e entry) cells() []any { return []any{cellOf(e.key), cellOf(e.value)} }

func entriesOf(m reflect.Value) []entry {
	entries := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		e := entry{key: key, value: value}
		if isNumber(key.Type()) {
			e.number = toFloat(key)
		} else {
			e.text = fmt.Sprint(key)
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text)) })
	return entries
}

func fieldNames(record reflect.Type) []string {
	return lists.Make(record.NumField(), func(i int) string { return record.Field(i).Name })
}

func fieldCells(record reflect.Value) []any {
	return lists.Make(record.NumField(), func(i int) any { return cellOf(record.Field(i)) })
}

// cellOf also reads private fields, which a student's own struct is likely to have.
func cellOf(v reflect.Value) any {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.IsValid() && v.CanInterface() {
		switch t := v.Interface().(type) {
		case pattern.Pattern:
			return t.Named("").Tile()
		case fmt.Stringer:
			return fmt.Sprint(t)
		}
	}
	switch {
	case !v.IsValid():
		return nil
	case v.CanInt():
		return int(v.Int())
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Bool:
		return v.Bool()
	}
	return fmt.Sprint(v)
}
