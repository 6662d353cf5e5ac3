package progress

import (
	"os"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// bars collects all that is drawn during a test.
func bars(t *testing.T, wait time.Duration) chan Report {
	reports := make(chan Report, 1000)
	old := patience
	patience, NewBar = wait, func() func(Report) { return func(r Report) { reports <- r } }
	t.Cleanup(func() {
		patience, NewBar = old, nil
		interrupted.Store(false)
	})
	return reports
}

func interrupt(t *testing.T) {
	if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(os.Interrupt) != nil {
		t.Error("cannot interrupt the test", err)
	}
}

func TestAwaitLeavesWorkThatDoesNotStop(t *testing.T) {
	reports := bars(t, 0)
	Track("Sweep", 1, func(job *Job) {
		testkit.Stops(t, "a slip", func() { job.Await(func() { mistake.Panicf("a slip") }) })
		<-reports
		job.Await(func() {
			interrupt(t)
			<-t.Context().Done()
		})
	})
	testkit.Equal(t, "interrupted", Interrupted(), true)
}

func TestAShortJobShowsNothing(t *testing.T) {
	reports := bars(t, time.Hour)
	Track("Training", 1, func(job *Job) { job.Advance(1) })
	testkit.Equal(t, "reports", len(reports), 0)
	testkit.Equal(t, "error", Err(), nil)
}

func TestAnInterruptStopsTheJobAndFailsTheCell(t *testing.T) {
	reports := bars(t, 0)
	Track("Sweep", 4, func(job *Job) {
		<-reports
		job.Advance(1)
		Track("Training", 1, func(inner *Job) {
			inner.Advance(1)
			interrupt(t)
			<-job.stopped
		})
	})
	var last Report
	for len(reports) > 0 {
		last = <-reports
		testkit.Equal(t, "the job with the bar", last.Name, "Sweep")
	}
	testkit.Equal(t, "last report", last, Report{"Sweep", 0.25, last.Elapsed, true, true})
	testkit.Stops(t, "was interrupted", func() { Track("Training", 1, func(*Job) { t.Error("new work began") }) })
}
