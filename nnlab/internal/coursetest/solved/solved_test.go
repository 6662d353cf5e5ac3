package solved

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/coursetest"
)

func TestSolutionsPassOnTheKernel(t *testing.T) {
	coursetest.EachLesson(t, func(t *testing.T, l coursetest.Lesson) {
		coursetest.RequireClean(t, coursetest.Execute(t, l.Solution), figure.Passed)
	})
}
