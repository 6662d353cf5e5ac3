package lesson

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// Reserved starts every name that marking adds to a program. A student's code cannot spell it.
const (
	Reserved     = "nnlabMarks"
	hiddenPrefix = Reserved + "Hidden_"
	// ShowAt(n) stands in for the teacher's call number n of nnlab.Show.
	ShowAt = Reserved + "At"
)

// A given is a piece of a cell that always comes from the teacher's copy.
type given struct {
	cells.Piece
	code        string // as it is run
	words       string // as a student gets it
	hidden      bool
	afterAnswer bool
	isCheck     bool // it shows something, after the answer
}

// A codeReader reads the lesson's cells in order.
type codeReader struct {
	*Lesson
	declared map[string]bool // the keys of the teacher's declarations
	made     map[string]bool // those, and the solutions' too
	hidden   map[string]bool // the names that hidden declarations make
}

func (r codeReader) read(s *Step) error {
	if !s.IsCode() {
		return nil
	}
	pieces, ok := cells.Read("", 0, string(s.Source)).Pieces()
	if !ok {
		return errors.New("it is not Go that can be run")
	}
	s.answerNames, s.assigned = map[string]bool{}, map[string]bool{}
	hidden := r.declare(s, pieces)
	for _, p := range pieces {
		lines := s.lines[p.Line-1 : p.LastLine]
		if s.answers(p) {
			if err := r.readAnswer(s, p); err != nil {
				return err
			}
			continue
		}
		g := given{Piece: p, words: wordsOf(p.Text), hidden: lines[0].Role == ipynb.Hidden, afterAnswer: hasRole(s.lines[:p.Line], ipynb.Solution)}
		if !g.hidden && hasRole(lines, ipynb.Hidden) {
			g.words = wordsOf(ipynb.TextOf(lines, ipynb.Given))
		}
		for _, name := range p.Makes {
			if !p.Lasts { // it hides any declaration of that name
				hidden[name.Name] = g.hidden && name.Name != "_" && (hidden[name.Name] || !s.makesOpenly(name.Name))
			}
		}
		changes := renamings(p, hidden, hiddenPrefix)
		for _, show := range showsIn(p) {
			changes[show.Fun] = fmt.Sprintf("%s(%d)", ShowAt, len(r.Points))
			r.Points = append(r.Points, s.pointsOf(p, show))
			g.isCheck = g.afterAnswer && !g.hidden && !p.Lasts
		}
		g.code = rewritten(p, changes)
		r.noteNames(g, lines)
		s.given = append(s.given, g)
	}
	s.declared = maps.Clone(r.declared)
	return nil
}

// declare takes in a cell's declarations, and returns the hidden names that its pieces can see.
func (r codeReader) declare(s *Step, pieces []cells.Piece) map[string]bool {
	for _, p := range pieces {
		if !p.Lasts {
			continue
		}
		isHidden := s.lines[p.Line-1].Role == ipynb.Hidden
		for _, key := range p.Keys {
			r.made[key] = true
			r.declared[key] = !s.answers(p) && (!isHidden || p.Node == nil) // a hidden name is changed, but an import's is not
		}
		for _, name := range p.Makes {
			r.hidden[name.Name] = isHidden && name.Name != "_" && !strings.HasPrefix(name.Name, "init")
		}
	}
	return maps.Clone(r.hidden)
}

// answers reports whether a piece of the solution is the student's to write.
func (s *Step) answers(p cells.Piece) bool {
	if p.Node == nil { // an import in a solution does no harm, and a check may need it
		return false
	}
	_, isFunction := p.Node.(*ast.FuncDecl)
	return hasRole(s.lines[p.Line-1:p.LastLine], ipynb.Solution) || s.HasTag(SettingTag) && p.Lasts && !isFunction
}

func (r codeReader) readAnswer(s *Step, p cells.Piece) error {
	if hasRole(s.lines[p.Line-1:p.LastLine], ipynb.Hidden) {
		return fmt.Errorf("line %d holds both a solution and a hidden part: move the hidden part out of that loop or function", p.Line)
	}
	if r.solution.ChecksIn(ipynb.TextOf(s.lines[p.Line-1:p.LastLine], ipynb.Given)) > 0 {
		return fmt.Errorf("line %d holds both a solution and a check: move the check out of that loop or function, so that it can come from your copy", p.Line)
	}
	for _, name := range p.Makes {
		s.answerNames[name.Name] = true
	}
	for _, name := range assignedIn(p) {
		s.assigned[name] = true
	}
	return nil
}

func (s *Step) makesOpenly(name string) bool {
	return s.answerNames[name] || slices.ContainsFunc(s.given, func(g given) bool { return !g.Lasts && slices.Contains(g.Keys, name) })
}

func (r codeReader) noteNames(g given, lines []ipynb.Line) {
	for name := range g.Uses {
		r.borrowed[name] = r.borrowed[name] || !r.made[name] && isBuiltInOrPackage(name, g.Piece)
	}
	for i, text := range strings.Split(g.code, "\n") {
		if lines[i].Role == ipynb.Hidden {
			r.hiddenLines = append(r.hiddenLines, strings.TrimSpace(text))
		}
	}
}

// pointsOf reads a line that gives points as being for the next call below it.
func (s *Step) pointsOf(p cells.Piece, show *ast.CallExpr) float64 {
	line := p.Line + strings.Count(p.Text[:int(show.Pos())-p.Start], "\n")
	from := line - 1
	for from > 0 && !strings.Contains(s.lines[from-1].Text, "nnlab.Show(") {
		from--
	}
	return pointsIn(s.lines[from:line])
}

func hasRole(lines []ipynb.Line, role ipynb.Role) bool {
	return slices.ContainsFunc(lines, func(line ipynb.Line) bool { return line.Role == role })
}
