package tracelink

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestSteer(t *testing.T) {
	for active, want := range map[int]inhibition{
		20: {15, 0.21, 0.001 * 0.21 * 15},
		12: {11, 0.2 + 0.01/3, 0.001 * (0.2 + 0.01/3) * 11},
		10: {10, 0.2, 0.002},
		0:  {5, 0.19, 0.001 * 0.19 * 5},
	} {
		h := startingInhibition(10)
		h.steer(active, 10)
		testkit.Near(t, "A", h.Activity, want.Activity, 1e-12)
		testkit.Near(t, "T", h.Fast, want.Fast, 1e-12)
		testkit.Near(t, "τ", h.Slow, want.Slow, 1e-12)
	}
}
