package cells

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Session is what a kernel remembers of the cells that have run. Its zero value is ready.
type Session struct {
	// cells have run to their end, the latest last. Where two declare one name, the later counts.
	cells []*Cell
	// failed holds what cells that failed were about to declare, and gone says why other names are not there.
	failed scope
	gone   map[string]string
}

// Machine is where programs are built and run.
type Machine interface {
	// Do carries out commands.
	Do(commands []Command) error
	// Print adds text to the cell's output.
	Print(text string)
	// AddImports returns source with the imports that it needs, as goimports does.
	AddImports(source string) (string, error)
	// HasOtherFiles reports whether the student has added Go files, which may use any declaration.
	HasOtherFiles() bool
	// Run builds a program, and runs it if it has no errors.
	Run(Program) Outcome
}

// Outcome is how a program fared. It is empty if all went well.
type Outcome struct {
	BuildErrors string // as the compiler wrote them
	Interrupted bool
	Exit        string // such as "exit status 1" or "signal: killed"
	Mistake     string // what nnlab.Run reported: a sentence, and a line with its place
	Crash       string // what Go printed as the program crashed
	Limits      string // on what a program may use, in words, if a hub has set any
	LeftEarly   bool   // it ended well, but nnlab.Run did not get to save the kept variables
}

// Report is what the student is told of a run, beside the cell's own output.
type Report struct {
	Notes []string
	Error []string // lines, of which the first says what went wrong; nil if the cell succeeded
}

// Run runs a cell. If it succeeds, its declarations replace those of its earlier run.
// If it fails, the session is as it was.
func (s *Session) Run(c *Cell, m Machine) Report {
	if s.gone == nil {
		s.failed, s.gone = scope{}, map[string]string{}
	}
	s.forgetFailure(c.id)
	if problems := s.try(c, m); problems != nil {
		maps.Copy(s.failed, scopeOf([]*Cell{c}))
		return Report{Error: describe(problems, c)}
	}
	s.remember(c)
	return Report{Notes: c.remarks()}
}

func (s *Session) forgetFailure(id string) {
	maps.DeleteFunc(s.failed, func(_ string, p *piece) bool { return p.cell.isRunOf(id) })
}

// whyAbsent says why a name that the student may expect is not there, if that is known.
func (s *Session) whyAbsent(name string) string {
	if p := s.failed[name]; p != nil {
		return fmt.Sprintf("Cell [%d] makes %s, but it did not run to its end. Run that cell again first.", p.cell.count, name)
	}
	return s.gone[name]
}

func (s *Session) try(c *Cell, m Machine) []problem {
	if c.failure != nil {
		return []problem{*c.failure}
	}
	if err := s.obey(c.commands, m); err != nil {
		return []problem{{message: err.Error()}}
	}
	if len(c.imports)+len(c.declarations)+len(c.statements)+len(c.buildCommands) == 0 {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(s.cells), func(other *Cell) bool { return other.isRunOf(c.id) })
	b := build{session: s, machine: m, cell: c, cells: append(others, c)}
	return b.run()
}

func (s *Session) remember(c *Cell) {
	before := scopeOf(s.cells)
	if at := s.indexOf(c.id); at >= 0 {
		for name := range scopeOf(s.cells[at : at+1]) {
			s.gone[name] = fmt.Sprintf("%s was made by lines that cell [%d] no longer has.", name, c.count)
		}
		s.cells = slices.Delete(s.cells, at, at+1)
	}
	for _, p := range c.declarations {
		for _, name := range p.makes {
			if old := before[name.Name]; old != nil && c.id != "" && old.cell.id != c.id && old.typed() != p.typed() && !p.isInit() {
				c.note(p.offset(name.Pos()), "makes %s anew. From now on all cells get this one, and not that of cell [%d].", name.Name, old.cell.count)
			}
			delete(s.failed, name.Name)
		}
	}
	for _, p := range c.statements {
		for _, name := range p.makes {
			s.gone[name.Name] = fmt.Sprintf("Cell [%d] made %s, but a name that is made with := or below %%%% lasts only for its own cell.", c.count, name.Name)
		}
	}
	if len(c.imports)+len(c.declarations) > 0 {
		s.cells = append(s.cells, c)
	}
}

func (s *Session) indexOf(id string) int {
	return slices.IndexFunc(s.cells, func(c *Cell) bool { return c.isRunOf(id) })
}

// Deleted tells the session that the notebook has lost a cell. Its declarations give way
// to any others of the same names. They stay, since a cell that is moved counts as deleted.
func (s *Session) Deleted(id string) {
	s.forgetFailure(id)
	if at := s.indexOf(id); at >= 0 {
		s.cells = slices.Concat(s.cells[at:at+1], s.cells[:at], s.cells[at+1:])
	}
}

// Names lists what the cells have declared, in alphabetical order.
func (s *Session) Names() (names []string) {
	for key, p := range scopeOf(s.cells) {
		if p.makesName(key) && !p.isInit() {
			names = append(names, key)
		}
	}
	slices.Sort(names)
	return names
}

// obey carries out the commands that are about declarations, and leaves the rest to the machine.
func (s *Session) obey(commands []Command, m Machine) error {
	var rest []Command
	for _, command := range commands {
		switch command.Name {
		case "%ls", "%list":
			m.Print(strings.Join(s.Names(), "\n") + "\n")
			continue
		case "%rm", "%remove":
			for name := range strings.FieldsSeq(command.Arguments) {
				if !s.forget(name) {
					return fmt.Errorf("%s cannot be removed, since no cell has declared it", name)
				}
			}
			continue
		case "%reset":
			if command.Arguments == "" {
				s.cells = nil
				clear(s.gone)
				clear(s.failed)
			}
		}
		rest = append(rest, command)
	}
	if len(rest) == 0 {
		return nil
	}
	return m.Do(rest)
}

func (s *Session) forget(name string) (found bool) {
	name = strings.ReplaceAll(name, "~", ".") // GoNB's way to name a method
	for _, c := range s.cells {
		before := len(c.declarations) + len(c.imports)
		c.declarations = slices.DeleteFunc(c.declarations, func(p *piece) bool { return slices.Contains(p.keys(), name) || p.keptName() == name })
		c.imports = slices.DeleteFunc(c.imports, func(i imported) bool { return i.name == name })
		found = found || len(c.declarations)+len(c.imports) < before
	}
	delete(s.gone, name)
	return found
}

// A scope holds the declarations that count, by their keys.
type scope map[string]*piece

func scopeOf(cells []*Cell) scope {
	declared := scope{}
	for _, c := range cells {
		for _, p := range c.declarations {
			for _, key := range p.keys() {
				declared[key] = p
			}
		}
	}
	return declared
}

func (declared scope) sortedKeys() []string { return slices.Sorted(maps.Keys(declared)) }
