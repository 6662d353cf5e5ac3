// Package workbench is a workspace worked by mouse and keyboard. It runs in the
// page as WebAssembly, and the script in internal/web/scripts/workbench only draws
// its [View] and sends it what the student does.
//
// Each [Action] makes calls on the workspace, and those same calls are written
// down as Go code. Undo, a mistake and a reload all replay actions.
package workbench

import (
	"slices"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Session is one workbench on a page.
type Session struct {
	bench       *bench
	done        []Action
	undone      []Action
	checkpoints []checkpoint  // the first is the start
	work        time.Duration // since the last checkpoint
}

// A checkpoint is a copy of the bench after some actions, to replay the rest from.
type checkpoint struct {
	actions int
	bench   *bench
}

const (
	mostCheckpoints = 6
	workPerReplay   = 100 * time.Millisecond // so long an Undo may take, before there is a new checkpoint
)

// New starts a session.
func New(start handover.Start) *Session {
	b := open(start)
	return &Session{bench: b, checkpoints: []checkpoint{{0, b.clone()}}}
}

// History lists the actions that lead from the start to now.
func (s *Session) History() []Action { return s.done }

// Do does an action. If that is a mistake, nothing changes.
func (s *Session) Do(a Action) error {
	if s.work > workPerReplay {
		if len(s.checkpoints) == mostCheckpoints {
			s.checkpoints = slices.Delete(s.checkpoints, 1, 2)
		}
		s.checkpoints = append(s.checkpoints, checkpoint{len(s.done), s.bench.clone()})
		s.work = 0
	}
	err := s.try(a)
	if err == nil {
		s.done = append(s.done, a)
	}
	return err
}

// Continue does more of the last action: the next part of a stroke, or the next
// frame of a play. Undo takes back the whole.
func (s *Session) Continue(a Action) error {
	n := len(s.done)
	if n == 0 || s.checkpoints[len(s.checkpoints)-1].actions == n {
		return s.Do(a)
	}
	last := &s.done[n-1]
	if !slices.Contains([]string{"paint", "play", "train"}, a.Do) || last.Do != a.Do || last.Area != a.Area || last.Name != a.Name || last.On != a.On {
		return s.Do(a)
	}
	err := s.try(a)
	if err == nil {
		last.Nodes = slices.Concat(last.Nodes, a.Nodes)
		last.Times += a.Times
	}
	return err
}

func (s *Session) try(a Action) error {
	began := time.Now()
	err := mistake.CatchAll(func() { s.bench.apply(a) })
	s.work += time.Since(began)
	if err != nil {
		s.replay()
		return err
	}
	s.undone = nil
	return nil
}

// Undo takes back the last action, if there is one.
func (s *Session) Undo() {
	if n := len(s.done); n > 0 {
		s.undone = append(s.undone, s.done[n-1])
		s.done = s.done[:n-1]
		s.replay()
	}
}

// Redo does again what Undo took back.
func (s *Session) Redo() error {
	n := len(s.undone)
	if n == 0 {
		return nil
	}
	rest := s.undone[:n-1]
	err := s.Do(s.undone[n-1])
	s.undone = rest
	return err
}

func (s *Session) replay() {
	s.checkpoints = slices.DeleteFunc(s.checkpoints, func(c checkpoint) bool { return c.actions > len(s.done) })
	began := time.Now()
	from := s.checkpoints[len(s.checkpoints)-1]
	s.bench = from.bench.clone()
	for _, a := range s.done[from.actions:] {
		s.bench.apply(a)
	}
	s.work = time.Since(began)
}
