// Package builtin gives the course's own tables, without the libraries that other files need.
package builtin

import (
	"bytes"

	"github.com/nnlab-go/course/data"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/delimited"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Table returns one of the course's tables, with the meaning of each column.
func Table(name string) (dataset.Table, error) {
	names := lists.Map(data.Sets, func(set data.Set) string { return set.Name })
	i, err := words.Find("data set", name, names)
	if err != nil {
		return dataset.Table{}, err
	}
	set := data.Sets[i]
	table, err := parse(set.Read())
	if err != nil {
		return table, err
	}
	glossary, err := parse(data.Files.ReadFile("columns.csv"))
	if err != nil {
		return table, err
	}
	columns := table.Columns()
	for j, meaning := range glossary.Equal("set", set.Name).Texts("meaning") {
		columns[j].Meaning = meaning
	}
	return dataset.New(columns...).Named(set.Name).Noted(set.About), nil
}

func parse(content []byte, err error) (dataset.Table, error) {
	if err != nil {
		return dataset.Table{}, err
	}
	return delimited.Read(bytes.NewReader(content), int64(len(content)), dataset.Options{Separator: ",", Header: 1})
}
