package nnlab

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Dataset returns one of the course's tables: "dementia", "wages", "twins" or
// "votes". Its Describe method says what each column means.
func Dataset(name string) dataset.Table { return mistake.Must(backend.Dataset.Do(name)) }

// Table returns a table of rows typed in code, under these column names.
func Table[T any](names []string, rows [][]T) dataset.Table { return dataset.FromRows(names, rows) }
