package mistake_test

import (
	"errors"
	"io/fs"
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestGuardsNameTheValue(t *testing.T) {
	testkit.Stops(t, "the noise is 10, but it must be from 0 to 1", func() { mistake.UnlessRate("the noise", 10) })
	testkit.Stops(t, "the noise is NaN", func() { mistake.UnlessRate("the noise", math.NaN()) })
	testkit.Stops(t, "eta is +Inf", func() { mistake.UnlessAtLeast("eta", math.Inf(1), 0) })
	testkit.Stops(t, "must be from 1 to 3", func() { mistake.UnlessWithin("k", 4, 1, 3) })
	testkit.Stops(t, "there is no unit 3: there are 3", func() { mistake.UnlessIndex("unit", 3, 3) })
	testkit.Stops(t, "y has NaN at position 1", func() { mistake.Check(mistake.NotFinite("y", []float64{1, math.NaN()})) })
}

func TestCatchKeepsTheCause(t *testing.T) {
	if err := mistake.Catch(func() { mistake.Check(fs.ErrNotExist) }); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want the cause", err)
	}
	if err := mistake.Catch(func() { mistake.UnlessRate("the noise", 1) }); err != nil {
		t.Errorf("a rate of 1 is valid, got %v", err)
	}
}
