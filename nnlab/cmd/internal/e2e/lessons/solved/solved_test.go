package solved

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/figure"
)

func TestSolutionsPassOnTheKernel(t *testing.T) {
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		e2e.RequireClean(t, e2e.Execute(t, l.Solution), figure.Passed)
	})
}
