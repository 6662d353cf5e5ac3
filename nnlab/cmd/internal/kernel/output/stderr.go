package output

import "regexp"

var (
	// mayBeCrash matches the first words that Go writes to stderr when a program crashes.
	mayBeCrash = regexp.MustCompile(`panic: |fatal error: |runtime: (goroutine stack exceeds|out of memory)`)
	// crash matches all of them, up to the first stack trace.
	crash = regexp.MustCompile(`(runtime: (goroutine stack exceeds|out of memory).*\n(runtime: .*\n)*)?(panic|fatal error): .*\n([\t[].*\n)*\n(goroutine \d+ |runtime stack:)`)
)

// mostHeld bounds what is held back, should a program that is well go on writing.
const mostHeld = 1 << 20

// Stderr passes a program's stderr to an area, but holds it back from where a crash may have begun.
type Stderr struct {
	Area *Area
	held []byte
}

// Print adds text.
func (s *Stderr) Print(text []byte) {
	passed := 0
	if len(s.held) == 0 {
		passed = len(text)
		if at := mayBeCrash.FindIndex(text); at != nil {
			passed = at[0]
		}
	}
	s.Area.Print("stderr", text[:passed])
	s.held = append(s.held, text[passed:]...)
	if len(s.held) > mostHeld {
		s.Area.Print("stderr", s.held)
		s.held = nil
	}
}

// Close passes on the rest of what the program wrote itself. If it failed, Close returns Go's report of its crash.
func (s *Stderr) Close(failed bool) (report string) {
	own := len(s.held)
	if at := crash.FindIndex(s.held); failed && at != nil {
		own = at[0]
	}
	s.Area.Print("stderr", s.held[:own])
	return string(s.held[own:])
}
