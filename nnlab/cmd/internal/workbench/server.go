package workbench

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Server holds the sessions of one page, by the numbers that its script gives them.
type Server map[int]*Session

// Request is what the page's script asks of a session.
type Request struct {
	Session int
	Verb    string // open, do, continue, undo, redo, look, history or close
	Start   handover.Start
	Actions []Action
	Focus   Focus
}

// Reply is the answer to a request.
type Reply struct {
	Mistake string
	View    *View    `json:",omitzero"`
	History []Action `json:",omitzero"`
}

// Answer does what is asked.
func (server Server) Answer(r Request) (reply Reply) {
	err := mistake.CatchAll(func() { server.change(r) })
	s := server[r.Session]
	if s != nil && r.Verb == "history" {
		reply.History = s.History()
	} else if s != nil {
		if viewErr := mistake.CatchAll(func() { reply.View = new(s.View(r.Focus)) }); viewErr != nil {
			err = fmt.Errorf("the workspace cannot be shown, so undo the last step: %w", viewErr)
		}
	}
	if err != nil {
		reply.Mistake = err.Error()
	}
	return reply
}

func (server Server) change(r Request) {
	if r.Verb == "open" {
		server[r.Session] = New(r.Start)
	}
	s := server[r.Session]
	if s == nil {
		mistake.Panicf("this workbench is closed: run its cell again")
	}
	do := s.Do
	switch r.Verb {
	case "close":
		delete(server, r.Session)
	case "undo":
		s.Undo()
	case "redo":
		mistake.Check(s.Redo())
	case "continue":
		do = s.Continue
	}
	for _, a := range r.Actions {
		mistake.Check(do(a))
	}
}
