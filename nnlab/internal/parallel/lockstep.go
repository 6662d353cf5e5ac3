package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A Side is one of two cores that work in lockstep. They meet so often that they wait
// by spinning, which pays only while both have a core to themselves.
type Side[T any] struct {
	Half int // 0 or 1

	own, theirs *mailbox[T]
	meetings    int64
	started     time.Time
	waited      time.Duration
	quitting    bool      // known to both
	weary       bool      // known to this side
	_           [128]byte // keeps the other side out of its cache lines
}

// A mailbox has notes that are used in turn, since the other side may still be reading the last.
type mailbox[T any] [8]struct {
	meeting atomic.Int64
	weary   bool
	value   T
	_       [224]byte // for a T of two words, each note begins a cache line
}

// Lockstep calls work for two sides at once, if a core is free. Work must not panic, and
// both must meet equally often. It reports whether it is worth trying again.
func Lockstep[T any](work func(*Side[T])) bool {
	defer helpers.Add(-1)
	if int(helpers.Add(1)) >= runtime.GOMAXPROCS(0) {
		return false
	}
	a, b, done := new(mailbox[T]), new(mailbox[T]), make(chan struct{})
	first, second := &Side[T]{own: a, theirs: b, started: time.Now()}, &Side[T]{Half: 1, own: b, theirs: a, started: time.Now()}
	go func() {
		defer close(done)
		work(second)
	}()
	runtime.Gosched()
	work(first)
	<-done
	return !first.quitting
}

// Meet gives the other side a value, and returns the one that it gave.
func (s *Side[T]) Meet(value T) T {
	// Between some pairs of cores every meeting is slow. A sample shows that.
	const sample, slowest = 31, 2 * time.Microsecond
	if s.meetings++; s.meetings%sample != 0 {
		return s.meet(value)
	}
	start := time.Now()
	value = s.meet(value)
	s.lose(sample * min(time.Since(start), slowest))
	return value
}

func (s *Side[T]) meet(value T) T {
	turn := s.meetings % int64(len(s.own))
	own, theirs, weary := &s.own[turn], &s.theirs[turn], s.weary
	own.value, own.weary = value, weary
	own.meeting.Store(s.meetings)
	for spins := 0; theirs.meeting.Load() != s.meetings; spins++ {
		if spins == 1<<13 { // a few µs
			s.waitLong(&theirs.meeting)
		}
	}
	s.quitting = weary || theirs.weary
	return theirs.value
}

func (s *Side[T]) waitLong(theirs *atomic.Int64) {
	start := time.Now()
	for theirs.Load() != s.meetings {
		if time.Since(start) > 100*time.Microsecond {
			time.Sleep(time.Microsecond) // the other side may need this core
		}
	}
	s.lose(time.Since(start))
}

func (s *Side[T]) lose(wait time.Duration) {
	if s.waited += wait; s.waited > time.Millisecond+time.Since(s.started)/3 {
		s.Quit()
	}
}

// Quit asks for an end. A side also does so by itself, once it has had to wait too much.
func (s *Side[T]) Quit() { s.weary = true }

// Quitting reports whether a side had asked for an end before the last meeting. Both
// get the same answer, and should leave the rest of the work to one core.
func (s *Side[T]) Quitting() bool { return s.quitting }
