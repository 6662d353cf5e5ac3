package workbench

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// A statement is the code of one call, or of one frame of a play, and how many times in a row it ran.
type statement struct {
	code     string
	uses     []string
	times    int
	declares []string // the variables for its results, if they come to be used
	sets     string   // what it overwrites, if that is all that it does
}

// write adds a statement to the transcript. It takes the place of one right
// before it that set the same thing.
func (b *bench) write(s statement) {
	s.times = 1
	if n := len(b.statements); n > 0 {
		last := &b.statements[n-1]
		switch {
		case s.sets != "" && s.sets == last.sets:
			*last = s
			return
		case s.code == last.code:
			last.times++
			return
		}
	}
	b.statements = append(b.statements, s)
}

// did writes a call down.
func (b *bench) did(call expression) { b.set("", call) }

// set writes down a call whose only effect is to overwrite what.
func (b *bench) set(what string, call expression) {
	b.write(statement{code: call.code, uses: call.uses, sets: what})
}

// code is the transcript, ready to paste.
func (b *bench) code() string {
	used := map[string]bool{}
	for _, s := range b.statements {
		for _, name := range s.uses {
			used[name] = true
		}
	}
	lines := b.opening()
	statements := slices.Clone(b.statements)
	for _, d := range b.drawings {
		if !used[d.variable] {
			continue
		}
		lines = append(lines, d.variable+" := "+d.code())
		drawn := ".Draw(" + d.rowsCode + ")"
		for i, s := range statements {
			if layer, same := strings.CutSuffix(s.code, drawn); same {
				statements[i].code = layer + ".SetPattern(" + d.variable + ")"
			}
		}
	}
	body := lists.Map(statements, func(s statement) string { return loop(s.times, declaration(s.declares, used)+s.code) })
	return strings.Join(slices.Concat(lines, rollUp(body), []string{"nnlab.Show(" + b.name + ")\n"}), "\n")
}

func (b *bench) opening() []string {
	if b.standsAlone {
		return []string{"%%", b.name + " := " + constructor(b.Workspace)}
	}
	return []string{
		fmt.Sprintf("// This goes on from %s, the workspace that your cell gave to the workbench.", b.name),
		fmt.Sprintf("// Paste it at the end of that cell, which must make %s with the seed %d.", b.name, b.Seed()),
	}
}

func constructor(w *workspace.Workspace) string {
	paradigm, convention, hasOne := strings.Cut(strings.TrimSuffix(w.Paradigm(), ")"), " (")
	if hasOne {
		convention = "hopfield." + strings.ToUpper(convention[:1]) + convention[1:] + ", "
	}
	return fmt.Sprintf("workspace.New%s(%s%d)", paradigm, convention, w.Seed())
}

// declaration names the results that are used, since Go refuses any other variable.
func declaration(results []string, used map[string]bool) string {
	if !slices.ContainsFunc(results, func(name string) bool { return used[name] }) {
		return ""
	}
	names := slices.Clone(results)
	for i, name := range names {
		if !used[name] {
			names[i] = "_"
		}
	}
	return strings.Join(names, ", ") + " := "
}

func loop(times int, code string) string {
	if times == 1 {
		return code
	}
	return fmt.Sprintf("for range %d {%s\n}", times, indent("\n"+code))
}

// rollUp turns statements that repeat into loops.
func rollUp(statements []string) []string {
	const longestBody = 16
	var rolled []string
	for len(statements) > 0 {
		size, times := 1, 1
		for s := 1; s <= min(longestBody, len(statements)/2); s++ {
			t := 1
			for (t+1)*s <= len(statements) && slices.Equal(statements[:s], statements[t*s:(t+1)*s]) {
				t++
			}
			if t > 1 && s*t > size*times {
				size, times = s, t
			}
		}
		rolled = append(rolled, loop(times, strings.Join(statements[:size], "\n")))
		statements = statements[size*times:]
	}
	return rolled
}

// reserved are names that the code, or a student who goes on with it, needs for other things.
var reserved = strings.Fields("ws nnlab workspace pattern hopfield check fmt drawings true false nil len append min max int")

// newVariable makes a Go name of a label, such as hiddenLayer of "Hidden layer".
// If that will not do, it numbers the kind of thing.
func (b *bench) newVariable(label, kind string) string {
	words := strings.FieldsFunc(label, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := ""
	for i, word := range words {
		if i == 0 {
			name = strings.ToLower(word)
		} else {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	if token.IsKeyword(name) || slices.Contains(reserved, name) {
		name += "Layer"
	}
	for n := 1; !token.IsIdentifier(name) || slices.Contains(b.variables, name); n++ {
		name = fmt.Sprint(kind, n)
	}
	b.variables = append(b.variables, name)
	return name
}
