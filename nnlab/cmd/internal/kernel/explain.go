package kernel

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// explain returns the lines of a failed cell's error: what went wrong and,
// indented, the student's own line.
func (f *errorFilter) explain(value string, traceback []string, stderr string) []string {
	if stderr != "" && ending.MatchString(value) {
		return f.explainRun(value, stderr)
	}
	return f.explainBuild(traceback)
}

var (
	ending = regexp.MustCompile(`^(exit status \d+|signal: .*)$`)
	// GoNB puts the cell and line before a place in its program, unless the place arrives in two pieces.
	runPlace   = regexp.MustCompile(`(?:\[\[ Cell \[(\d+)\] Line (\d+) \]\]\S* )?(/\S*gonb_\w+/main(?:_test)?\.go):(\d+)`)
	crashed    = regexp.MustCompile(`(?m)^(?:panic|fatal error): (.*?)(?: \[recovered.*\])?$`)
	noise      = regexp.MustCompile(`^# .*|^exit status \d+$| \(and \d+ more errors\)`)
	buildPlace = regexp.MustCompile(`^Cell(?:\[(\d+)\]:)? Line (\d+)\n`)
)

func (f *errorFilter) explainRun(ending, stderr string) []string {
	sentence, _, _ := strings.Cut(stderr, "\n")
	place := runPlace.FindStringSubmatch(stderr)
	switch crash := crashed.FindStringSubmatch(stderr); {
	case ending == "signal: interrupt" || sentence == "^C":
		return []string{"the cell was interrupted, so kept variables have their old values"}
	case ending == "signal: killed":
		return []string{"the system stopped the cell, most likely for using too much memory"}
	case crash != nil:
		sentence = cell.Plainly(crash[1])
	case place == nil:
		return []string{"the cell stopped with " + ending}
	}
	if place == nil {
		return []string{sentence}
	}
	if quoted := f.quote(place[1], place[2]); quoted != "" {
		return []string{sentence, quoted}
	}
	program, _ := os.ReadFile(place[3]) // without it there is only the sentence
	if text := lineOf(string(program), place[4]); text != "" {
		return []string{sentence, indent + text}
	}
	return []string{sentence}
}

// explainBuild takes an entry for each line of the compiler's output. An entry
// about the cell is its place, some lines around it, and the message.
func (f *errorFilter) explainBuild(traceback []string) (lines []string) {
	var quoted string // follows all that is said about its line
	for _, entry := range append(traceback, "") {
		place, next := buildPlace.FindStringSubmatch(entry), ""
		if place != nil {
			next = f.quote(place[1], place[2])
		}
		if continues := strings.HasPrefix(entry, "\t"); !continues && next != quoted {
			lines, quoted = append(lines, quoted), next
		}
		if place != nil || strings.Contains(entry, "^\n") {
			entry = entry[strings.LastIndex(entry, "\n")+1:]
		}
		lines = append(lines, strings.ReplaceAll(noise.ReplaceAllString(entry, ""), "\t", indent))
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if sentence := adviceOn(strings.Join(lines, "\n")); sentence != "" {
		lines = append(lines, strings.Split(sentence, "\n")...)
	}
	return lines
}

const indent = "    "

// quote returns a line of a cell with its place, or "" if there is no such line.
// An empty count is the latest cell's.
func (f *errorFilter) quote(count, line string) string {
	n, err := strconv.Atoi(count)
	if err != nil {
		n = f.latest
	}
	switch text := lineOf(f.cells[n], line); {
	case text == "":
		return ""
	case n == f.latest:
		return fmt.Sprintf("%sline %s:  %s", indent, line, text)
	default:
		return fmt.Sprintf("%scell [%d], line %s:  %s", indent, n, line, text)
	}
}

func lineOf(code, number string) string {
	lines := strings.Split(code, "\n")
	if n, _ := strconv.Atoi(number); n >= 1 && n <= len(lines) {
		return strings.TrimSpace(lines[n-1])
	}
	return ""
}

// emphasize puts the first line in bold.
func emphasize(lines []string) []string {
	lines = slices.Clone(lines)
	if len(lines) > 0 {
		lines[0] = "\x1b[1m" + lines[0] + "\x1b[0m"
	}
	return lines
}
