package cells

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Command is a line for GoNB that is not Go, such as %env or !ls.
type Command struct {
	Name, Arguments string // as in "%env" and "A b", or "!" and "ls"
	offset          int
}

func (c Command) String() string {
	if c.Name == shell {
		return shell + c.Arguments
	}
	return strings.TrimSpace(c.Name + " " + c.Arguments)
}

const shell = "!"

var (
	// buildCommands say how to build or run the cell's program. GoNB forgets them after each.
	buildCommands = []string{"%args", "%test", "%wasm", "%capture"}
	otherCommands = []string{
		shell, "%env", "%cd", "%goflags", "%autoget", "%noautoget", "%help", "%version", "%reset", "%ls", "%list", "%rm", "%remove",
		"%widgets", "%widgets_hb", "%with_inputs", "%with_password", "%track", "%untrack", "%goworkfix",
	}
	// foreignCell matches a cell that is not Go at all.
	foreignCell = regexp.MustCompile(`^(//gonb:)?%%(writefile|bash|sh|gx|script +\S+)( |\n|$)`)
)

// lexical finds the command lines and no-break spaces. It also matches comments and
// quoted text, only so that nothing is found inside those.
var lexical = regexp.MustCompile(`(?m)` +
	`(?P<start>^(?://gonb:)?(?:[ \t\p{Zs}]*%(?:[% ]*%|[ \t\r]*$)|%main\b))(?P<flags>[ \t]+--?[a-zA-Z].*)?` +
	`|(?P<command>^(?://gonb:)?(?:!|[ \t]*%[a-z]|%)(?:.*\\\n)*.*)` +
	`|(?P<space>[^\P{Zs} ]|[\x{200B}\x{FEFF}])` +
	`|//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`")

// takeCommands blanks all that is not Go, so that each byte of the rest keeps its place.
// It returns the offset of the first %%, or the cell's length.
func (c *Cell) takeCommands() (start int) {
	code, start := []byte(c.source), len(c.source)
	for _, match := range lexical.FindAllStringSubmatchIndex(c.source, -1) {
		from, to := match[0], match[1]
		group := func(name string) (text string, found bool) {
			at := match[2*lexical.SubexpIndex(name):]
			if at[0] < 0 {
				return "", false
			}
			return c.source[at[0]:at[1]], true
		}
		_, isStart := group("start")
		_, isSpace := group("space")
		line, isCommand := group("command")
		flags, hasFlags := group("flags")
		switch {
		case isCommand:
			c.addCommand(line, from)
		case hasFlags:
			c.addCommand("%args"+flags, from)
		case isSpace:
			c.oddSpaces = append(c.oddSpaces, from)
		case !isStart:
			continue
		}
		if isStart {
			start = min(start, from)
		}
		blank(code[from:to])
	}
	c.code = string(code)
	return start
}

func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

func (c *Cell) addCommand(line string, offset int) {
	line = strings.NewReplacer("\\\n//gonb:", " ", "\\\n", " ").Replace(strings.TrimPrefix(line, "//gonb:"))
	line = strings.TrimRight(strings.TrimSpace(line), `\ `)
	name, arguments, _ := strings.Cut(strings.Replace(line, "\t", " ", 1), " ")
	if rest, isShell := strings.CutPrefix(line, shell); isShell {
		name, arguments = shell, rest
	}
	command := Command{name, strings.TrimSpace(arguments), offset}
	switch {
	case name == shell && command.Arguments == "":
		c.fail(offset, "a line that starts with ! is a command for the terminal, and this one is empty")
	case name == "%exec":
		function, arguments, _ := strings.Cut(command.Arguments, " ")
		if !token.IsIdentifier(function) {
			c.fail(offset, "%exec needs the name of a function")
		}
		c.calls = function
		c.buildCommands = append(c.buildCommands, Command{"%args", arguments, offset})
	case slices.Contains(buildCommands, name):
		c.buildCommands = append(c.buildCommands, command)
	case slices.Contains(otherCommands, name):
		c.commands = append(c.commands, command)
	default:
		c.fail(offset, "a line that starts with % is a command, and there is none of this name; a comment starts with //")
	}
}

// buildCommand returns the last of the cell's build commands that has this name.
func (c *Cell) buildCommand(name string) (Command, bool) {
	for _, command := range slices.Backward(c.buildCommands) {
		if command.Name == name {
			return command, true
		}
	}
	return Command{}, false
}
