package ipynb

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"strconv"
	"strings"
)

// Role says what a line of a solution notebook is for.
type Role int

// The roles.
const (
	Given    Role = iota // the student gets it
	Solution             // the student writes something in its place
	Hidden               // only marking uses it
)

// Line is a line of a solution notebook's cell.
type Line struct {
	Text     string
	Role     Role
	IsMarker bool
	Points   *float64 // what it says that the next check, or the cell's written answer, is worth

	stub []string // what a student gets for the solution that it begins
}

// A syntax is how one type of cell writes markers, and what takes the place of a solution.
type syntax struct {
	marker        *regexp.Regexp // captures the indent, the marker and what follows it
	usage, prompt string
}

const markers = `((?:BEGIN|END) (?:SOLUTION|HIDDEN)|POINTS)`

var syntaxes = map[string]syntax{
	Code: {
		regexp.MustCompile(`^(\s*)// ` + markers + `(\s.*|)$`),
		"// BEGIN SOLUTION and // END SOLUTION, or // BEGIN HIDDEN and // END HIDDEN", "// Write your code here.",
	},
	Markdown: {
		regexp.MustCompile(`^(\s*)<!-- ` + markers + `( [\d.,]+|) -->$`),
		"<!-- BEGIN SOLUTION --> and <!-- END SOLUTION -->", "\n*Double-click here, write your answer in place of this line, and press Shift+Enter.*",
	},
}

// markerLike matches a line that was probably meant as a marker. Letting one
// pass would hand the solution to the students.
var markerLike = regexp.MustCompile(`(BEGIN|END)[\s_-]*(SOL|HID)|(//|/\*|<!--|^\s*#)\W*(BEGIN\b|END\b|POINTS\b|(\w+\W+)?SOL[A-Z]+N|(?i:(begin|start|end)[\s_-]*(sol\w*n|hidden\W*(tests?|checks?)?\W*$)))`)

// syntax treats a raw cell as Markdown.
func (c Cell) syntax() syntax { return cmp.Or(syntaxes[c.Type], syntaxes[Markdown]) }

func (s syntax) markerIn(line string) []string {
	return s.marker.FindStringSubmatch(strings.TrimRight(line, " \t\r"))
}

// Lines gives each line of the cell its role. It refuses a marker that is misspelt or unpaired.
func (c Cell) Lines() ([]Line, error) {
	r := lineReader{syntax: c.syntax()}
	var lines []Line
	for i, text := range strings.Split(string(c.Source), "\n") {
		line, err := r.read(text, i+1)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		lines = append(lines, line)
	}
	if r.within != Given {
		return nil, fmt.Errorf("line %d: %s begins and never ends", r.opened, blockNames[r.within])
	}
	return lines, nil
}

var blockNames = map[Role]string{Solution: "a solution", Hidden: "a hidden part"}

// A lineReader knows which block it is in, and on which line that began.
type lineReader struct {
	syntax
	within Role
	opened int
}

func (r *lineReader) read(text string, number int) (Line, error) {
	match := r.markerIn(text)
	line := Line{Text: text, Role: r.within, IsMarker: match != nil}
	if match == nil {
		if markerLike.MatchString(text) {
			return line, r.notAMarker(text)
		}
		return line, nil
	}
	indent, rest := match[1], strings.TrimSpace(match[3])
	verb, kind, _ := strings.Cut(match[2], " ")
	block := map[string]Role{"SOLUTION": Solution, "HIDDEN": Hidden}[kind]
	var err error
	switch {
	case verb == "POINTS":
		line.Points, err = pointsIn(rest)
	case rest != "" && match[2] != "BEGIN SOLUTION":
		err = r.notAMarker(text)
	case verb == "END" && r.within != block:
		err = fmt.Errorf("%s ends that never began", blockNames[block])
	case verb == "END":
		r.within = Given
	case r.within != Given:
		err = fmt.Errorf("%s begins inside the one from line %d", blockNames[block], r.opened)
	default:
		r.within, r.opened, line.Role = block, number, block
		if block == Solution {
			line.stub, err = r.stub(indent, rest)
		}
	}
	return line, err
}

func (s syntax) notAMarker(line string) error {
	return fmt.Errorf("%q is not a marker: write %s, each on a line of its own", strings.TrimSpace(line), s.usage)
}

func pointsIn(text string) (*float64, error) {
	const most = 1000
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err == nil && 0 <= points && points <= most {
		return &points, nil
	}
	return nil, fmt.Errorf("POINTS needs a number from 0 to %d, not %q", most, text)
}

// stub returns the lines that stand in for a solution that declares names.
func (s syntax) stub(indent, names string) (lines []string, err error) {
	if names == "" {
		return []string{indent + s.prompt}, nil
	}
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name)
		if !token.IsIdentifier(name) {
			return nil, fmt.Errorf("%q is not the name of a variable: put commas between the names after BEGIN SOLUTION", name)
		}
		lines = append(lines, indent+name+" := nnlab.Todo // Write your answer in place of nnlab.Todo.")
	}
	return lines, nil
}

// TextOf joins the lines that have a role, less the markers.
func TextOf(lines []Line, role Role) string {
	var kept []string
	for _, line := range lines {
		if line.Role == role && !line.IsMarker {
			kept = append(kept, line.Text)
		}
	}
	return strings.Join(kept, "\n")
}

// WithoutMarkers returns the cell's source less its markers, and whether it has a solution.
func (c Cell) WithoutMarkers() (source string, hasSolution bool) {
	var kept []string
	for line := range strings.SplitSeq(strings.ReplaceAll(string(c.Source), "\r\n", "\n"), "\n") {
		if marker := c.syntax().markerIn(line); marker == nil {
			kept = append(kept, line)
		} else if strings.HasSuffix(marker[2], "SOLUTION") {
			hasSolution = true
		}
	}
	return strings.Join(kept, "\n"), hasSolution
}

// Prompt is what a student copy says where prose belongs.
func Prompt() string { return strings.TrimSpace(syntaxes[Markdown].prompt) }
