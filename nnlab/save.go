package nnlab

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Save writes anything that [Show] can show to a file. The end of the file's
// name chooses the format: .png, .svg or .pdf for the picture, and .csv or .xlsx
// for the numbers behind it. A list of tables gives a sheet for each, and a
// last sheet, "notes", says how a run was made.
//
// A name in .html gives a page that works offline, with live charts and players,
// and one in .fragment.html the same to paste into a page. A run saves as .gif.
func Save(thing any, path string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		mistake.Must(jobs.SaveTables.Do(jobs.Tables{Sheets: tablesOf(thing), Path: path}))
	case ".xlsx":
		mistake.Must(jobs.SaveTables.Do(jobs.Tables{Sheets: withNotes(tablesOf(thing)), Path: path}))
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

// withNotes adds a last sheet with the tables' notes, which say how a run was made.
func withNotes(sheets []dataset.Table) []dataset.Table {
	var notes []string
	sheetsOf := map[string][]string{}
	for i, t := range sheets {
		for _, note := range t.Notes() {
			if sheetsOf[note] == nil {
				notes = append(notes, note)
			}
			sheetsOf[note] = append(sheetsOf[note], cmp.Or(t.Name(), fmt.Sprint("Sheet", i+1)))
		}
	}
	if len(notes) == 0 {
		return sheets
	}
	about := lists.Map(notes, func(note string) string {
		if len(sheetsOf[note]) == len(sheets) {
			return "all"
		}
		return words.List(sheetsOf[note])
	})
	return append(slices.Clip(sheets), dataset.New(dataset.Texts("sheets", about), dataset.Texts("note", notes)).Named("notes"))
}

// maxCells is the most numbers that are copied into tables to be saved. What is a table already has no such limit.
const maxCells = 25_000_000

func checkCells(cells int) {
	if cells > maxCells {
		mistake.Panicf("there are more than %d million numbers, which is too many for a spreadsheet: save a part, or a picture", maxCells/1_000_000)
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
		rows, columns := t.Dims()
		checkCells(rows * columns)
		return []dataset.Table{dataset.FromMatrix(t)}
	case pattern.Similarity:
		return []dataset.Table{tableOfSimilarity(t)}
	case figure.Showable:
		return dataset.FromFigure(t.Figure())
	}
	v = reflect.Indirect(v)
	switch {
	case isList(v.Kind()) && v.Len() > 0:
		return tablesOfList(v)
	case v.Kind() == reflect.Map && v.Len() > 0:
		entries := entriesOf(v)
		return []dataset.Table{dataset.FromRows(mapHeader(), lists.Map(entries, entry.cells))}
	}
	return dataset.FromFigure(figureOfAll([]any{thing}))
}

func tableOfSimilarity(s pattern.Similarity) dataset.Table {
	headings := dataset.UniqueNames(append(slices.Clone(s.Names), "name"))
	columns := []dataset.Column{dataset.Texts(headings[len(s.Names)], s.Names)}
	for i, overlaps := range s.Overlaps { // a row is also a column
		columns = append(columns, dataset.Numbers(headings[i], overlaps))
	}
	return dataset.New(columns...).Named("Overlap between patterns")
}

func tablesOfList(list reflect.Value) []dataset.Table {
	var table dataset.Table
	switch element := list.Type().Elem(); {
	case element.Implements(reflect.TypeFor[figure.Showable]()):
		return tablesOfEach(list)
	case isPlainNumber(element):
		checkCells(list.Len())
		table = dataset.New(dataset.Numbers("value", elements(list, toFloat)))
	case isWord(element.Kind()):
		checkCells(list.Len())
		table = dataset.FromRows([]string{"value"}, elements(list, func(v reflect.Value) []any { return []any{cellOf(v)} }))
	case element.Kind() == reflect.Struct:
		checkCells(list.Len() * element.NumField())
		table = dataset.FromRows(fieldNames(element), elements(list, fieldCells))
	case isList(element.Kind()) && isPlainNumber(element.Elem()):
		return tablesOf(matrixOf(list))
	case isList(element.Kind()):
		width := list.Index(0).Len()
		checkCells(list.Len() * width)
		rows := elements(list, func(row reflect.Value) []any { return elements(row, cellOf) })
		table = dataset.FromRows(dataset.UniqueNames(make([]string, width)), rows)
	default:
		return tablesOfEach(list)
	}
	return []dataset.Table{table}
}

func tablesOfEach(list reflect.Value) (tables []dataset.Table) {
	cells := 0
	for _, thing := range elements(list, reflect.Value.Interface) {
		_, isTable := thing.(dataset.Table)
		for _, table := range tablesOf(thing) {
			tables = append(tables, table)
			if !isTable {
				cells += table.Len() * len(table.Names())
				checkCells(cells)
			}
		}
	}
	return tables
}
