package nnlab

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// With figures, these are what a kept []any can hold, such as the list for a report.
func init() {
	snapshot.RegisterEverywhere(pattern.Pattern{}, pattern.Similarity{}, dataset.Table{}, dataset.Task{}, dataset.Column{}, dataset.Correlations{}, Todo)
}
