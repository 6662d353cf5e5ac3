package nnlab

import (
	"path/filepath"
	"reflect"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Save writes anything that [Show] can show to a file. The end of the file's
// name chooses the format: .png, .svg or .pdf for the picture, and .csv or .xlsx
// for the numbers behind it. A list of tables gives a sheet for each.
//
// A name in .html gives a page that works offline, with live charts and players,
// and one in .fragment.html the same to paste into a page. A run saves as .gif.
func Save(thing any, path string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv", ".xlsx":
		mistake.Must(jobs.SaveTables.Do(jobs.Tables{Sheets: tablesOf(thing), Path: path}))
	case ".pdf", ".png":
		if chart, ok := foreignChart(thing, strings.ToLower(filepath.Ext(path))[1:]); ok {
			thing = chart
		}
		fallthrough
	case ".svg", ".html", ".gif":
		mistake.Must(jobs.Save.Do(jobs.File{Figure: figureOfAll([]any{thing}), Path: path}))
	default:
		mistake.Panicf("cannot save %q: the name must end in .png, .svg or .pdf for a picture, in .csv or .xlsx for a table, in .html for a page, or in .gif for a run", path)
	}
}

// tablesOf goes by the figure only as a last resort, since that may be cut short.
func tablesOf(thing any) []dataset.Table {
	v := reflect.ValueOf(thing)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		mistake.Panicf("there is nothing to save: the value is nil, so it has not been made yet")
	}
	switch t := thing.(type) {
	case dataset.Workbook:
		return t.Sheets()
	case dataset.Tabular:
		return []dataset.Table{t.Table()}
	case figure.Matrix:
		return []dataset.Table{dataset.FromMatrix(t)}
	case figure.Showable:
	default:
		if v = reflect.Indirect(v); (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Len() > 0 {
			return tablesOfList(v)
		}
	}
	return dataset.FromFigure(figureOfAll([]any{thing}))
}

func tablesOfList(list reflect.Value) (tables []dataset.Table) {
	var rows [][]any
	var names []string
	switch element := list.Type().Elem(); {
	case element.Implements(reflect.TypeFor[figure.Showable]()):
	case isWord(element.Kind()):
		names, rows = []string{"value"}, elements(list, func(v reflect.Value) []any { return []any{cellOf(v)} })
	case element.Kind() == reflect.Struct:
		names, rows = fieldNames(element), elements(list, fieldCells)
	case element.Kind() == reflect.Slice, element.Kind() == reflect.Array:
		rows = elements(list, func(row reflect.Value) []any { return elements(row, cellOf) })
		names = dataset.UniqueNames(make([]string, len(rows[0])))
	}
	if rows != nil {
		return []dataset.Table{dataset.FromRows(names, rows)}
	}
	for _, thing := range elements(list, reflect.Value.Interface) {
		tables = append(tables, tablesOf(thing)...)
	}
	return tables
}
