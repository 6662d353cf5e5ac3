package cells

import "slices"

// Foresee returns the programs that these cells will have if they run next and all goes
// well, so that they can be built ahead. It runs nothing, and changes nothing.
func (s *Session) Foresee(m Machine, next ...*Cell) []Program {
	future := Session{cells: slices.Clone(s.cells)}
	rehearsal := &rehearsal{Machine: m}
	for _, c := range next {
		c.commands = nil // %rm would change the cells that the two sessions share
		future.Run(c, rehearsal)
	}
	return rehearsal.programs
}

// A rehearsal is a machine that only notes what it is asked to run.
type rehearsal struct {
	Machine
	programs []Program
}

func (r *rehearsal) Run(p Program) Outcome {
	r.programs = append(r.programs, p)
	return Outcome{}
}
