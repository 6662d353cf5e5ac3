// Package progress lets long work say how far it is, and stop early when the
// student interrupts the cell. Outside a notebook it does neither.
package progress

import (
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/page"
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
type Job struct {
	done    atomic.Int64
	stopped chan struct{} // closed at an interrupt; nil unless the job is the outermost
}

// Advance counts finished steps. Several goroutines may call it.
func (j *Job) Advance(steps int) {
	j.done.Add(int64(steps))
	if page.IsThere && watched.Load() && pauses.isDue(sinceStart) {
		time.Sleep(time.Millisecond)
	}
}

// Await calls work, but at an interrupt it returns at once and leaves work running. It is
// for the student's own code, which may never look at [Interrupted]: the kernel kills a
// cell that is slow to stop, and all that the cell had done would be lost.
func (j *Job) Await(work func()) {
	if j.stopped == nil {
		work()
		return
	}
	ended := make(chan error, 1)
	go func() { ended <- mistake.CatchAll(work) }()
	select {
	case <-j.stopped:
	case err := <-ended:
		if !Interrupted() { // work that was cut short may fail for that reason alone
			mistake.Check(err)
		}
	}
}

// Track calls work, which has so many steps. Only the outermost job gets a bar,
// so the trainings inside a sweep do not.
func Track(name string, steps int, work func(*Job)) {
	job := new(Job)
	if NewBar == nil || !watched.CompareAndSwap(false, true) {
		work(job)
		return
	}
	defer watched.Store(false)
	mistake.Check(Err())
	job.stopped = make(chan struct{})
	ended, drawn := make(chan struct{}), make(chan struct{})
	watcher := time.AfterFunc(patience, func() {
		defer close(drawn)
		job.watch(name, steps, ended)
	})
	defer func() {
		if !watcher.Stop() {
			close(ended)
			<-drawn
		}
	}()
	work(job)
}

// Repeat is [Track] for work that calls step so many times, or until an interrupt. It
// returns how many steps were done.
func Repeat(name string, times int, step func(i int)) (done int) {
	Track(name, times, func(job *Job) {
		for ; done < times && !Interrupted(); done++ {
			step(done)
			job.Advance(1)
		}
	})
	return done
}

// watch draws the bar and listens for an interrupt, until the job has ended.
func (j *Job) watch(name string, steps int, ended <-chan struct{}) {
	start := time.Now().Add(-patience)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	bar := NewBar()
	draw := func(over bool) {
		report := Report{name, float64(j.done.Load()) / float64(max(1, steps)), time.Since(start), over, Interrupted()}
		_ = mistake.CatchAll(func() { bar(report) }) // the work matters more than its bar
	}
	for {
		draw(false)
		select {
		case <-interrupts:
			if !interrupted.Swap(true) {
				close(j.stopped)
			}
		case <-ended:
			signal.Stop(interrupts)
			interrupted.CompareAndSwap(false, len(interrupts) > 0)
			draw(true)
			return
		case <-time.After(refresh):
		}
	}
}
