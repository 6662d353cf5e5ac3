package tablefile

import (
	"encoding/csv"
	"math"
	"strconv"

	"github.com/nnlab-go/course/data"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/nearest"
)

// BuiltIn returns one of the course's tables, with the meaning of each column.
func BuiltIn(name string) (dataset.Table, error) {
	var names []string
	for _, set := range data.Sets {
		names = append(names, set.Name)
	}
	i, err := nearest.Find("data set", name, names)
	if err != nil {
		return dataset.Table{}, err
	}
	set := data.Sets[i]
	table, err := embedded(set.File)
	if err != nil {
		return table, err
	}
	glossary, err := embedded("columns.csv")
	if err != nil {
		return table, err
	}
	columns := table.Columns()
	for j, meaning := range glossary.Equal("set", set.Name).Texts("meaning") {
		columns[j].Meaning = meaning
	}
	return dataset.New(columns...).Named(set.Name).Noted(set.About), nil
}

func embedded(file string) (dataset.Table, error) {
	f, err := data.Files.Open(file)
	if err != nil {
		return dataset.Table{}, err
	}
	records, err := csv.NewReader(f).ReadAll()
	if err != nil {
		return dataset.Table{}, err
	}
	var rows [][]any
	for _, record := range records[1:] {
		var row []any
		for j, cell := range record {
			if v, err := strconv.ParseFloat(cell, 64); err == nil && records[0][j] != "cbs_code" {
				row = append(row, v)
			} else if cell == "" {
				row = append(row, math.NaN())
			} else {
				row = append(row, cell)
			}
		}
		rows = append(rows, row)
	}
	return dataset.FromRows(records[0], rows), nil
}
