package progress

import "time"

// In a browser all goroutines share one thread, so a bar is drawn only while its work pauses.
var pauses pacer

var programStart = time.Now()

func sinceStart() time.Duration { return time.Since(programStart) }

// A pacer is asked after each step whether it is time for a pause.
type pacer struct {
	lastLook, lastPause time.Duration
	stepsUntilLook      int
}

// isDue seldom looks at the clock while steps are quick, since a look can take as long as a step.
func (p *pacer) isDue(clock func() time.Duration) bool {
	if p.stepsUntilLook > 0 {
		p.stepsUntilLook--
		return false
	}
	now := clock()
	if now-p.lastLook < time.Millisecond {
		p.stepsUntilLook = 20
	}
	p.lastLook = now
	if now-p.lastPause < refresh/4 {
		return false
	}
	p.lastPause = now
	return true
}
