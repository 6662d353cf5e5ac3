package workbench

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Server holds the sessions of one page.
type Server struct{ sessions map[int]*Session }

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
func (server *Server) Answer(r Request) (reply Reply) {
	switch s := server.sessions[r.Session]; {
	case r.Verb == "close":
		delete(server.sessions, r.Session)
		return reply
	case r.Verb == "history" && s != nil:
		return Reply{History: s.History()}
	}
	err := mistake.CatchAll(func() { server.change(r) })
	if s := server.sessions[r.Session]; s != nil {
		if viewErr := mistake.CatchAll(func() { reply.View = new(s.View(r.Focus)) }); viewErr != nil {
			err = fmt.Errorf("the workspace cannot be shown, so undo the last step: %w", viewErr)
		}
	}
	if err != nil {
		reply.Mistake = err.Error()
	}
	return reply
}

func (server *Server) change(r Request) {
	if r.Verb == "open" {
		if server.sessions == nil {
			server.sessions = map[int]*Session{}
		}
		server.sessions[r.Session] = mistake.Must(New(r.Start))
	}
	s := server.sessions[r.Session]
	if s == nil {
		mistake.Panicf("this workbench is closed: run its cell again")
	}
	switch r.Verb {
	case "undo":
		s.Undo()
	case "redo":
		mistake.Check(s.Redo())
	case "continue":
		for _, a := range r.Actions {
			mistake.Check(s.Continue(a))
		}
	default:
		for _, a := range r.Actions {
			mistake.Check(s.Do(a))
		}
	}
}
