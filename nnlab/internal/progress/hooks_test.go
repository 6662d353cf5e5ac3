package progress

import (
	"testing"
	"time"
)

// InterruptUnderWay interrupts the next job as soon as it has reported some progress.
func InterruptUnderWay(t *testing.T) {
	oldPatience, oldRefresh := patience, refresh
	patience, refresh = 0, time.Millisecond
	NewBar = func() func(Report) {
		return func(r Report) {
			if r.Share > 0 && !r.Ended {
				interrupted.Store(true)
			}
			if r.Ended && r.Share == 1 {
				t.Errorf("the bar of %q is full, though it was interrupted", r.Name)
			}
		}
	}
	t.Cleanup(func() {
		patience, refresh, NewBar = oldPatience, oldRefresh, nil
		interrupted.Store(false)
	})
}
