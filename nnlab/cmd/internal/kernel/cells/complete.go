package cells

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	// likeCommand matches what GoNB would take for a command, even inside a drawing.
	likeCommand = regexp.MustCompile(`(?m)^[%!]|^//gonb:`)
	declaration = regexp.MustCompile(`(?m)^(func|var|const|type|import)\b`)
)

// ForCompletion returns a cell in which GoNB can complete and explain names without knowing
// any other: the earlier declarations, and then this cell. The cursor is an offset in bytes.
func (s *Session) ForCompletion(source string, cursor int) (code string, movedCursor int) {
	var earlier strings.Builder
	imports := importsOf(s.cells)
	for _, key := range slices.Sorted(maps.Keys(imports)) {
		earlier.WriteString("import (" + imports[key].spec + ")\n")
	}
	declared := scopeOf(s.cells)
	for _, c := range s.cells {
		for _, p := range c.declarations {
			if declared[p.keys()[0]] == p && !p.isForItsEffect() && p.keptName() == "" {
				earlier.WriteString(p.keyword + " " + c.code[p.from:p.to] + "\n")
			}
		}
	}

	c := &Cell{source: source}
	start := c.takeCommands()
	if start == len(source) && !declaration.MatchString(c.code) {
		start = 0
	}
	above, below := withoutCommands(earlier.String()+c.code[:start]), withoutCommands(c.code[start:])
	if below != "" {
		above += "%%\n"
	}
	if cursor < start {
		return above + below, earlier.Len() + cursor
	}
	return above + below, len(above) + cursor - start
}

func withoutCommands(code string) string {
	return likeCommand.ReplaceAllStringFunc(code, func(found string) string { return strings.Repeat(" ", len(found)) })
}
