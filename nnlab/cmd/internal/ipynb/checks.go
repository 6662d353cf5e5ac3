package ipynb

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/display"
)

const (
	// checksKey is the key, in a student copy's metadata, of the number of checks that it was handed out with.
	checksKey = "nnlab_checks"
	// ranKey is the key, in a verdict's metadata, of a hash of the cell as it was run.
	ranKey = "nnlab_ran"
)

func hashOfCode(source string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(strings.Fields(source), " "))))
}

// Stamped returns the content of a message that shows something. If that is a
// verdict, it now says which code gave it. A kernel passes all its displays through here.
func Stamped(content []byte, code string) []byte {
	var message map[string]json.RawMessage
	var metadata map[string]any
	const longestVerdict = 100_000 // spares the reading of pictures
	if len(content) > longestVerdict || json.Unmarshal(content, &message) != nil ||
		json.Unmarshal(message["metadata"], &metadata) != nil || metadata[display.CheckKey] == nil {
		return content
	}
	metadata[ranKey] = hashOfCode(code)
	message["metadata"], _ = json.Marshal(metadata) // all of it came from JSON
	stamped, _ := json.Marshal(message)
	return stamped
}

// Outcome returns what a verdict says, or "" for any other output.
func (o Output) Outcome() figure.Outcome {
	outcome, _ := o.Metadata[display.CheckKey].(string)
	return figure.Outcome(outcome)
}

// Exercise returns the name of the check that gave a verdict.
func (o Output) Exercise() string {
	name, _, _ := strings.Cut(o.String(), ": "+string(o.Outcome())+".")
	return name
}

// Outdates reports whether the cell has been changed since it gave this verdict.
func (c Cell) Outdates(o Output) bool {
	return o.Metadata[ranKey] != nil && o.Metadata[ranKey] != hashOfCode(string(c.Source))
}

// IsOutdated reports whether the cell has a verdict from before it was changed.
func (c Cell) IsOutdated() bool { return slices.ContainsFunc(c.Outputs, c.Outdates) }

// Tally is how a notebook's checks stand, by its saved outputs.
type Tally struct {
	Outcomes map[figure.Outcome]int
	Total    int // with those that have no verdict that counts
}

// Tally counts each check once, however often it was pasted. A verdict does not
// count if its cell failed, or has been changed since.
func (nb *Notebook) Tally() Tally {
	type check struct {
		name, calls string // two checks may share a name
		turn        int    // among those of that name in one cell
	}
	outcomes, finder, unseen := map[check]figure.Outcome{}, nb.checkFinder(), 0
	for _, c := range nb.Cells {
		turns, seen := map[string]int{}, 0
		for _, o := range c.Outputs {
			if o.Outcome() == "" || c.Outdates(o) || c.Failed() {
				continue
			}
			key := check{o.Exercise(), finder.callsIn(string(c.Source)), turns[o.Exercise()]}
			if key.calls == "" { // nothing tells it from another cell's
				key.calls = string(c.Source)
			}
			if earlier := outcomes[key]; earlier == "" || earlier == figure.Unanswered {
				outcomes[key] = o.Outcome()
			}
			turns[o.Exercise()]++
			seen++
		}
		if c.Type == Code && seen == 0 && (!c.Ran() || c.Failed() || c.IsOutdated()) {
			unseen += finder.count(string(c.Source))
		}
	}
	tally := Tally{Outcomes: map[figure.Outcome]int{}, Total: max(len(outcomes), cmp.Or(nb.ChecksHandedOut(), len(outcomes)+unseen))}
	for _, outcome := range outcomes {
		tally.Outcomes[outcome]++
	}
	return tally
}

// ChecksHandedOut returns how many checks a student copy had, or 0 if it does not say.
func (nb *Notebook) ChecksHandedOut() int {
	checks, err := strconv.Atoi(fmt.Sprint(nb.Metadata[checksKey]))
	if err != nil && slices.ContainsFunc(nb.Cells, Cell.HandedOut) {
		return releasedChecks[nb.Title()]
	}
	return checks
}

// releasedChecks is for the student copies of commit 852b8b7, which do not say.
var releasedChecks = map[string]int{
	"Welcome":                       2,
	"The Hopfield lab":              17,
	"The Willshaw net":              11,
	"The workspace":                 4,
	"Hopfield nets and lesions":     9,
	"Backpropagation":               11,
	"Spiking neurons":               10,
	"Kohonen maps":                  9,
	"CALM: learning what is new":    6,
	"TraceLink: memory and amnesia": 7,
	"Beyond Hopfield":               5,
}

func (t Tally) String() string {
	parts := []string{fmt.Sprintf("%d of %d checks passed", t.Outcomes[figure.Passed], t.Total)}
	rest := t.Total - t.Outcomes[figure.Passed]
	for _, outcome := range []figure.Outcome{figure.Failed, figure.Unanswered} {
		if count := t.Outcomes[outcome]; count > 0 {
			parts, rest = append(parts, fmt.Sprintf("%d %s", count, outcome)), rest-count
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("%d without a verdict", rest))
	}
	return strings.Join(parts, ", ")
}

// shownChecks counts the checks of a solution that students get. Saved verdicts tell
// best; where there are none, or some are hidden, the code must.
func (nb *Notebook) shownChecks() (checks int) {
	if nb.ChecksHandedOut() > 0 {
		return nb.ChecksHandedOut()
	}
	finder := nb.checkFinder()
	for _, c := range nb.Cells {
		lines, _ := c.Lines() // a faulty cell is reported elsewhere
		switch {
		case c.Type != Code:
		case !c.Ran() || c.Failed() || TextOf(lines, Hidden) != "":
			checks += finder.count(TextOf(lines, Given))
		default:
			checks += len(slices.DeleteFunc(slices.Clone(c.Outputs), func(o Output) bool { return o.Outcome() == "" }))
		}
	}
	return checks
}

// ChecksIn counts the calls of checks that some code of the notebook shows.
func (nb *Notebook) ChecksIn(code string) int { return nb.checkFinder().count(code) }

// A checkFinder matches the start of a call of a check.
type checkFinder struct{ *regexp.Regexp }

var (
	checkFunction = regexp.MustCompile(`func (\w+)\(.*\) \w+\.Verdict\b`)
	showCall      = regexp.MustCompile(`(?m)^[ \t]*nnlab\.Show\((?:.*[,({]\r?\n)*.*`)
)

// checkFinder knows the course's checks, and the notebook's own functions that give a verdict.
func (nb *Notebook) checkFinder() checkFinder {
	calls := []string{`check\.\w+`, `exercise\.(?:Check|Right|Hint)`}
	for _, c := range nb.Cells {
		for _, match := range checkFunction.FindAllStringSubmatch(string(c.Source), -1) {
			calls = append(calls, match[1])
		}
	}
	return checkFinder{regexp.MustCompile(`^\s*(?:` + strings.Join(calls, "|") + `)\(`)}
}

// callsIn returns the lines of code that show checks, less their spaces.
func (f checkFinder) callsIn(code string) string {
	calls := slices.DeleteFunc(showCall.FindAllString(code, -1), func(call string) bool { return f.count(call) == 0 })
	return strings.Join(strings.Fields(strings.Join(calls, "")), "")
}

// count returns how many of the things that code shows are calls of checks.
func (f checkFinder) count(code string) (checks int) {
	for _, call := range showCall.FindAllString(code, -1) {
		depth := 0
		for i, sign := range call {
			switch sign {
			case '(', '{':
				depth++
			case ')', '}':
				depth--
			}
			if depth == 1 && (sign == '(' || sign == ',') && f.MatchString(call[i+1:]) {
				checks++
			}
		}
	}
	return checks
}
