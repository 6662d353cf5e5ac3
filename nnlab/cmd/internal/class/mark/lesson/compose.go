package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// Cell is the teacher's lines and the student's, joined.
type Cell struct {
	Source string
	// ChangedCheck and ChangedGiven say that the student's copy of a check, or of another of the teacher's lines, was not used.
	ChangedCheck, ChangedGiven bool
	// Overwrites names a variable of the teacher's to which the student's code, unlike any solution, gives a value.
	Overwrites string
}

var (
	// defuse keeps a student's code from naming what marking adds, and from directing the compiler.
	defuse = strings.NewReplacer(Reserved, "nnlab_Marks", "//go:", "// go:")
	// clockAsSeed matches how people make a seed of the time.
	clockAsSeed = regexp.MustCompile(`\btime\.Now\(\)((?:\.UTC\(\))?\.(?:Unix\w*|Nanosecond|Second)\(\))`)
)

func piecesOf(source string) ([]cells.Piece, bool) {
	if !cells.IsGo(source) {
		return nil, true
	}
	return cells.Read("", 0, clockAsSeed.ReplaceAllString(defuse.Replace(source), "time.Unix(1e9, 1)$1")).Pieces()
}

// Join returns a step's cell with a student's answer in it. The student's code runs as it
// was typed, but cannot replace or hide anything that the teacher's lines use.
func (l *Lesson) Join(s *Step, answer string, withHidden bool) Cell {
	own, ok := piecesOf(answer)
	if !ok {
		return Cell{Source: defuse.Replace(answer)} // running it tells what is wrong
	}
	j := l.joining(s, own, withHidden)
	statements := j.statements()
	j.Overwrites = l.overwritten(s, own)
	j.Source = strings.Join(slices.Concat(j.declarations, []string{"%%"}, statements), "\n")
	return j.Cell
}

// joining settles the declarations, and sets out the statements.
func (l *Lesson) joining(s *Step, own []cells.Piece, withHidden bool) *joining {
	j := &joining{step: s}
	for _, g := range s.given {
		if g.hidden && !withHidden {
			continue
		}
		if g.Lasts {
			j.declarations = append(j.declarations, g.code)
		} else {
			j.given = append(j.given, g)
		}
	}
	for _, p := range own {
		switch {
		case !p.Lasts:
			j.own = append(j.own, statement{Piece: p, words: wordsOf(p.Text)})
		case !l.isTeachers(s, p):
			j.declarations = append(j.declarations, p.Text)
		case !l.gives(p):
			j.ChangedGiven = true
		}
	}
	return j
}

// Added returns a cell that the student added just before a step, less any declaration that
// would replace one of the lesson's.
func (l *Lesson) Added(before *Step, source string) Cell {
	return l.Join(&Step{declared: before.declaredAbove}, source, false)
}

// AddedTo returns only the declarations that a student has added to one of the lesson's own cells.
func (l *Lesson) AddedTo(s *Step, source string) Cell {
	own, _ := piecesOf(source) // a cell that cannot be read has declared nothing
	j := l.joining(&Step{declared: s.declared}, own, false)
	j.Source = strings.Join(j.declarations, "\n")
	return j.Cell
}

func (l *Lesson) overwritten(s *Step, own []cells.Piece) string {
	for _, p := range own {
		for _, name := range assignedIn(p) {
			isChecked := slices.ContainsFunc(s.given, func(g given) bool { return g.isCheck && strings.Contains(g.words, " "+name+" ") })
			isToFill := s.answerNames[name] || slices.ContainsFunc(l.Steps, func(s *Step) bool { return s.assigned[name] })
			if (s.declared[name] && p.Uses[name] || isChecked) && !isToFill && !l.gives(p) {
				return name
			}
		}
	}
	return ""
}

func (l *Lesson) isTeachers(s *Step, p cells.Piece) bool {
	return slices.ContainsFunc(p.Keys, func(key string) bool { return s.declared[key] || l.borrowed[key] })
}

// gives reports whether the lesson has this very piece. An import always passes, since many are left to the kernel.
func (l *Lesson) gives(p cells.Piece) bool {
	words := wordsOf(p.Text)
	return p.Node == nil || slices.ContainsFunc(l.Steps, func(s *Step) bool {
		return slices.ContainsFunc(s.given, func(g given) bool { return g.words == words })
	})
}

// A joining is the work of merging the statements of two cells.
type joining struct {
	Cell
	step         *Step
	declarations []string
	given        []given
	own          []statement
}

type statement struct {
	cells.Piece
	words   string
	dropped bool // it is the student's version of one of the teacher's
}

// statements keeps the student's order. A line of the teacher's that the student lacks goes
// in as early as it can if it stood above the answer, and as late as it can if below.
func (j *joining) statements() (lines []string) {
	places := j.placesOfGiven()
	renamed, next := map[string]bool{}, 0
	copyUpTo := func(end int) {
		for ; next < end; next++ {
			if p := j.own[next]; !p.dropped {
				lines = append(lines, j.apart(p.Piece, renamed))
			}
		}
	}
	for i, g := range j.given {
		if places[i] < 0 && j.givesWay(g) {
			continue
		}
		if later := slices.IndexFunc(places[i:], func(place int) bool { return place >= 0 }); later == 0 || later > 0 && g.afterAnswer {
			copyUpTo(places[i+later])
		} else if g.afterAnswer {
			copyUpTo(len(j.own))
		}
		lines = append(lines, g.code)
	}
	copyUpTo(len(j.own))
	return lines
}

// placesOfGiven finds the teacher's statements among the student's, or gives -1, and drops those and their changed versions.
func (j *joining) placesOfGiven() (places []int) {
	from := 0
	for _, g := range j.given {
		at := slices.IndexFunc(j.own[from:], func(p statement) bool { return p.words == g.words })
		if at >= 0 && !g.hidden {
			at, from = from+at, from+at+1
			j.own[at].dropped = true
		} else {
			at = -1
		}
		places = append(places, at)
	}
	for i, g := range j.given {
		if places[i] < 0 && !g.hidden && !j.givesWay(g) {
			j.ChangedCheck, j.ChangedGiven = j.ChangedCheck || g.isCheck, j.ChangedGiven || !g.isCheck
			j.dropVersionOf(g)
		}
	}
	return places
}

// givesWay reports whether g only makes a variable for the answer to fill, and the student has made that otherwise.
func (j *joining) givesWay(g given) bool {
	return j.step.assigned[g.Keys[0]] && slices.ContainsFunc(j.own, func(p statement) bool { return slices.Contains(p.Keys, g.Keys[0]) })
}

func (j *joining) dropVersionOf(g given) {
	best, bestLikeness := -1, 0.75
	for i, p := range j.own {
		alike := likeness(p.words, g.words)
		if len(g.Makes) > 0 || len(p.Makes) > 0 {
			alike = 0
			if slices.Equal(p.Keys, g.Keys) {
				alike = 1
			}
		}
		if !p.dropped && alike > bestLikeness {
			best, bestLikeness = i, alike
		}
	}
	if best >= 0 {
		j.own[best].dropped = true
	}
}

// apart returns a student's statement. A name that it makes, and that would hide one which
// the teacher's lines use, is changed from here on.
func (j *joining) apart(p cells.Piece, renamed map[string]bool) string {
	const prefix = "your_"
	changes := renamings(p, renamed, prefix)
	for _, made := range p.Makes {
		name := made.Name
		clashes := slices.ContainsFunc(j.given, func(g given) bool {
			return g.Uses[name] || !g.hidden && slices.Contains(g.Keys, name) && !j.step.assigned[name]
		})
		if clashes && !j.step.answerNames[name] {
			renamed[name], changes[made] = true, prefix+name
			j.ChangedGiven = true
		}
	}
	return rewritten(p, changes)
}
