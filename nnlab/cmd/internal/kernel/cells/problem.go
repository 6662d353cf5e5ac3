package cells

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// A problem is one reason why a cell failed.
type problem struct {
	message, advice string
	cell            *Cell // nil if it has no place
	line, column    int
}

func (p problem) offset() int { return p.cell.offsetOf(p.line, p.column) }

const (
	indent       = "    "
	mostProblems = 5
	longestLine  = 300
)

// describe lays out problems for the cell that was run: each message, under them their
// line, and last any advice.
func describe(problems []problem, run *Cell) (lines []string) {
	problems = problems[:min(len(problems), mostProblems)]
	var advice []string
	for i, p := range problems {
		if i == 0 || p.message != problems[i-1].message || p.line != problems[i-1].line {
			lines = append(lines, strings.Split(strings.ReplaceAll(p.message, "\t", indent), "\n")...)
		}
		isLastOfLine := i+1 == len(problems) || problems[i+1].cell != p.cell || problems[i+1].line != p.line
		if p.cell != nil && isLastOfLine {
			lines = append(lines, p.quote(run))
		}
		if p.advice != "" && !slices.Contains(advice, p.advice) {
			advice = append(advice, p.advice)
		}
	}
	return append(lines, advice...)
}

func (p problem) quote(run *Cell) string {
	text := p.cell.line(p.line)
	if letters := []rune(text); len(letters) > longestLine {
		text = string(letters[:longestLine]) + "…"
	}
	if p.cell == run {
		return fmt.Sprintf("%sline %d:  %s", indent, p.line, text)
	}
	return fmt.Sprintf("%scell [%d], line %d:  %s", indent, p.cell.count, p.line, text)
}

var crashed = regexp.MustCompile(`(?m)(?:panic|fatal error): (.*?)(?: \[recovered.*\])?$`)

// explainRun returns why a program that was built did not run to its end, or nil if it did.
func (b *build) explainRun(o Outcome, program Program) []problem {
	var p problem
	switch crash := crashed.FindStringSubmatch(o.Crash); {
	case o.Mistake != "":
		sentence, at, _ := strings.Cut(o.Mistake, "\n")
		p = b.placeIn(at)
		p.message = sentence
	case o.Interrupted:
		p.message = "the cell was interrupted, so kept variables have their old values"
	case crash != nil:
		p = b.placeIn(o.Crash)
		p.message = cell.Plainly(crash[1])
	case o.Exit == "signal: killed" && o.Limits != "":
		p.message = "the cell was stopped, since each student on this hub may use at most " + o.Limits + ": make the job smaller, or shut down notebooks that you are not using"
	case o.Exit == "signal: killed":
		p.message = "the system stopped the cell, most likely for using too much memory"
	case o.Exit != "":
		p.message = "the cell stopped with " + o.Exit
	case o.LeftEarly && len(program.Declared) > 0:
		p.message = "the cell left early, as os.Exit does, so kept variables have their old values: write return to leave and keep them"
	default:
		return nil
	}
	return []problem{p}
}
