// Package progress lets long work say how far it is, and stop early when the
// student interrupts the cell. Outside a notebook it does neither.
package progress

import (
	"errors"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Report is how far a job is.
type Report struct {
	Name        string
	Share       float64 // from 0 to 1
	Elapsed     time.Duration
	Ended       bool
	Interrupted bool
}

// NewBar returns a function that draws the reports of one job in one place. The
// root package sets it in a notebook.
var NewBar func() func(Report)

// A job shows its bar after patience, so that short ones show nothing.
var patience, refresh = time.Second, 500 * time.Millisecond

var watched, interrupted atomic.Bool

// Interrupted reports whether the student has asked to stop. Work that sees
// this returns what it has so far.
func Interrupted() bool { return interrupted.Load() }

// Err says why a cell that went on after an interrupt has still failed, or returns nil.
func Err() error {
	if Interrupted() {
		return errors.New("the cell was interrupted, so kept variables stay as they were before it")
	}
	return nil
}

// Job is a piece of work that is counted in steps.
type Job struct{ done atomic.Int64 }

// Advance counts finished steps. Several goroutines may call it.
func (j *Job) Advance(steps int) { j.done.Add(int64(steps)) }

// Track calls work, which has so many steps. Only the outermost job gets a bar,
// so the trainings inside a sweep do not.
func Track(name string, steps int, work func(*Job)) {
	job := new(Job)
	if NewBar != nil && watched.CompareAndSwap(false, true) {
		defer watched.Store(false)
		mistake.Check(Err())
		var watcher sync.WaitGroup
		ended := make(chan struct{})
		watcher.Go(func() { job.watch(name, steps, ended) })
		defer watcher.Wait()
		defer close(ended)
	}
	work(job)
}

func (j *Job) watch(name string, steps int, ended <-chan struct{}) {
	start := time.Now()
	select {
	case <-ended:
		return
	case <-time.After(patience):
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	draw := NewBar()
	for over := false; ; {
		report := Report{name, float64(j.done.Load()) / float64(max(1, steps)), time.Since(start), over, Interrupted()}
		_ = mistake.CatchAll(func() { draw(report) }) // the work matters more than its bar
		if over {
			return
		}
		select {
		case <-interrupts:
			interrupted.Store(true)
		case <-ended:
			signal.Stop(interrupts)
			interrupted.CompareAndSwap(false, len(interrupts) > 0)
			over = true
		case <-time.After(refresh):
		}
	}
}
