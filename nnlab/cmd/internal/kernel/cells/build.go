package cells

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A build is the work of getting one cell to run.
type build struct {
	session  *Session
	machine  Machine
	cell     *Cell
	cells    []*Cell // those whose declarations count, this one last
	files    []*Cell // those that the latest program names, this one first
	declared scope
	mended   []problem
}

// run builds and runs the cell. What Go refuses but need not stop the cell is
// mended, with a note, and the cell is built again.
func (b *build) run() []problem {
	b.declared = scopeOf(b.cells)
	b.checkKeeping()
	if b.cell.failure != nil {
		return []problem{*b.cell.failure}
	}
	for {
		program := b.program()
		outcome := b.machine.Run(program)
		if outcome.BuildErrors == "" || outcome.Interrupted {
			problems := b.explainRun(outcome, program)
			if problems != nil && isInInitialiser(problems[0]) && b.dropBystander(problems[0]) {
				continue // the cell's statements have not begun
			}
			b.noteOutdated()
			return problems
		}
		var remaining []problem
		mended := false
		for _, p := range b.problemsIn(outcome.BuildErrors) {
			if b.allowUnused(p) || b.dropBystander(p) {
				mended = true
			} else {
				remaining = append(remaining, p)
			}
		}
		if len(remaining) > 0 || !mended {
			return b.explainBuild(remaining)
		}
	}
}

// noteOutdated says that the cell uses a declaration, or a kept variable, which a failed cell was about to change.
func (b *build) noteOutdated() {
	needed := b.needed()
	for _, name := range b.session.failed.sortedKeys() {
		failed, old := b.session.failed[name], b.declared[name]
		usesOld := needed[old] && old.cell != b.cell && old.makesName(name)
		if !usesOld {
			continue
		}
		wouldHaveChanged := old.typed() != failed.typed() || b.isKept(name)
		if !wouldHaveChanged {
			continue
		}
		b.cell.remark("Cell [%d] failed, so %s is still as cell [%d] made it.", failed.cell.count, name, old.cell.count)
		if failed.cell.id == "" { // there is no telling when such a cell is mended or deleted
			delete(b.session.failed, name)
		}
	}
}

var (
	// place matches where the compiler or a running program says that something is.
	place = regexp.MustCompile(`\b(cell-\d+):(\d+)(?::(\d+))?`)
	// ownFile matches a place in the file that is made of the cells.
	ownFile = regexp.MustCompile(`^\S*(cells|main)(_test)?\.go:\d+:\d+: `)
)

// placeIn returns a problem at the first place that text names, which may be none.
func (b *build) placeIn(text string) (p problem) {
	match := place.FindStringSubmatch(text)
	if match == nil {
		return p
	}
	if at := slices.IndexFunc(b.files, func(c *Cell) bool { return b.fileOf(c) == match[1] }); at >= 0 {
		p.cell = b.files[at]
		p.line, _ = strconv.Atoi(match[2])
		p.column, _ = strconv.Atoi(match[3])
	}
	return p
}

// inWords rewrites the places in a message as the student knows them.
func (b *build) inWords(message string) string {
	return place.ReplaceAllStringFunc(message, func(at string) string {
		if p := b.placeIn(at); p.cell != nil {
			return fmt.Sprintf("cell [%d], line %d", p.cell.count, p.line)
		}
		return at
	})
}

// problemsIn reads the compiler's output, in which a message goes on in indented lines.
func (b *build) problemsIn(output string) (problems []problem) {
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\n")
		at, message, _ := strings.Cut(line, ": ")
		switch p := b.placeIn(at); {
		case line == "" || strings.HasPrefix(line, "# "):
		case strings.HasPrefix(line, "\t") && len(problems) > 0:
			problems[len(problems)-1].message += "\n" + b.inWords(line)
		case p.cell != nil:
			p.message = b.inWords(message)
			problems = append(problems, p)
		default:
			problems = append(problems, problem{message: ownFile.ReplaceAllString(line, "")})
		}
	}
	return problems
}

// pieceOf returns the piece that a problem is in, or nil.
func pieceOf(p problem) *piece {
	if p.cell == nil {
		return nil
	}
	for _, candidate := range slices.Concat(p.cell.declarations, p.cell.statements) {
		// A running program names only the line, with 1 or nothing for the column.
		startsInLine := p.column <= 1 && p.cell.lineAt(candidate.offset(candidate.node.Pos())) == p.line
		if startsInLine || candidate.from <= p.offset() && p.offset() < candidate.to {
			return candidate
		}
	}
	return nil
}

func isInInitialiser(p problem) bool {
	within := pieceOf(p)
	return within != nil && within.callsAtStart()
}

// dropBystander leaves out an earlier declaration that no longer fits with the rest, if
// this cell does not need it. The cell that does need it will be told.
func (b *build) dropBystander(p problem) bool {
	broken := pieceOf(p)
	if broken == nil || b.needed()[broken] {
		return false
	}
	for _, name := range broken.keys() {
		if b.declared[name] == broken && broken.makesName(name) {
			b.cell.remark("%s, of cell [%d], no longer fits with the other cells. Run that cell again.", name, broken.cell.count)
		}
		delete(b.declared, name)
	}
	return b.countMending(p)
}

// countMending reports whether a problem is mended for the first time, so that building ends.
func (b *build) countMending(p problem) bool {
	if slices.Contains(b.mended, p) {
		return false
	}
	b.mended = append(b.mended, p)
	return true
}
