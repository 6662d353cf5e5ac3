package progress

import (
	"testing"
	"time"
)

func TestWorkPausesAsOftenHoweverLongItsStepsAre(t *testing.T) {
	const periods = 10
	period := refresh / 4
	for _, step := range []time.Duration{period / 100_000, period / 100, period} {
		var p pacer
		var now time.Duration
		steps, looks, paused := 0, 0, 0
		clock := func() time.Duration {
			looks++
			return now
		}
		for now = step; now < periods*period+period/2; now += step {
			steps++
			if p.isDue(clock) {
				paused++
			}
		}
		if paused != periods {
			t.Errorf("steps of %v had %d pauses, want %d", step, paused, periods)
		}
		if step < 10*time.Microsecond && looks > steps/10 {
			t.Errorf("%d steps of %v had %d looks at the clock", steps, step, looks)
		}
	}
}
