package ipynb

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// AnswerTag marks the cells of a student copy in which an answer belongs.
const AnswerTag = "answer"

// A syntax is how one type of cell marks a solution, and what takes its place.
type syntax struct {
	begin, end *regexp.Regexp // begin captures the indent and any names
	usage      string
	prompt     string
}

var syntaxes = map[string]syntax{
	Code: {
		regexp.MustCompile(`^(\s*)// BEGIN SOLUTION(\s.*|)$`), regexp.MustCompile(`^\s*// END SOLUTION$`),
		"// BEGIN SOLUTION and // END SOLUTION", "// Write your code here.",
	},
	Markdown: {
		regexp.MustCompile(`^(\s*)<!-- BEGIN SOLUTION() -->$`), regexp.MustCompile(`^\s*<!-- END SOLUTION -->$`),
		"<!-- BEGIN SOLUTION --> and <!-- END SOLUTION -->", "\n*Double-click here, write your answer in place of this line, and press Shift+Enter.*",
	},
}

// markerLike matches a line that was probably meant as a marker. Letting one
// pass would hand the solution to the students.
var markerLike = regexp.MustCompile(`(BEGIN|END)[\s_-]*SOL|(//|/\*|<!--|^\s*#)\W*(BEGIN\b|END\b|(\w+\W+)?SOL[A-Z]+N|(?i:(begin|start|end)[\s_-]*sol\w*n))`)

// StudentCopy returns the notebook without its solutions, outputs and counts. Each
// cell gets a fingerprint, by which a report tells the student's work from the lesson.
func (nb *Notebook) StudentCopy() (*Notebook, error) {
	student := *nb
	student.Cells = slices.Clone(nb.Cells)
	student.Metadata = maps.Clone(nb.Metadata)
	delete(student.Metadata, "widgets") // the saved state of outputs
	var faults []error
	numbers := map[string]int{}
	for i := range student.Cells {
		cell := &student.Cells[i]
		if first, taken := numbers[cell.ID]; taken && cell.ID != "" {
			faults = append(faults, fmt.Errorf("cells %d and %d have the same id %q", first, i+1, cell.ID))
		}
		numbers[cell.ID] = i + 1
		if err := cell.removeSolutions(); err != nil {
			faults = append(faults, fmt.Errorf("cell %d, %w", i+1, err))
		}
		cell.Metadata[fingerprintKey] = cell.fingerprint()
	}
	return &student, errors.Join(faults...)
}

func (c *Cell) removeSolutions() error {
	// A raw cell is marked as Markdown is.
	source, err := cmp.Or(syntaxes[c.Type], syntaxes[Markdown]).strip(c.Source)
	metadata := map[string]any{}
	maps.Copy(metadata, c.Metadata)
	c.Metadata = metadata
	c.Clear()
	if err != nil || source == c.Source {
		return err
	}
	c.Source = source
	if tags, _ := metadata["tags"].([]any); !c.AsksForAnswer() {
		metadata["tags"] = append(slices.Clip(tags), AnswerTag)
	}
	return c.removeUnusedAttachments()
}

func (s syntax) strip(source Text) (Text, error) {
	var kept []string
	opened := 0 // the line on which the present solution began
	for i, line := range strings.Split(string(source), "\n") {
		trimmed := strings.TrimRight(line, " \t\r")
		begin, end := s.begin.FindStringSubmatch(trimmed), s.end.MatchString(trimmed)
		switch {
		case begin != nil && opened > 0:
			return "", fmt.Errorf("line %d: a solution begins inside the one from line %d", i+1, opened)
		case begin != nil:
			stub, err := s.stub(begin[1], begin[2])
			if err != nil {
				return "", fmt.Errorf("line %d: %w", i+1, err)
			}
			kept = append(kept, stub...)
			opened = i + 1
		case end && opened == 0:
			return "", fmt.Errorf("line %d: a solution ends that never began", i+1)
		case end:
			opened = 0
		case markerLike.MatchString(line):
			return "", fmt.Errorf("line %d: %q is not a marker: write %s, each on a line of its own", i+1, strings.TrimSpace(line), s.usage)
		case opened == 0:
			kept = append(kept, line)
		}
	}
	if opened > 0 {
		return "", fmt.Errorf("line %d: a solution begins and never ends", opened)
	}
	return Text(strings.Join(kept, "\n")), nil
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

// removeUnusedAttachments drops a picture that was pasted into a solution.
func (c *Cell) removeUnusedAttachments() error {
	if c.Attachments == nil {
		return nil
	}
	var files map[string]any
	if err := json.Unmarshal(c.Attachments, &files); err != nil {
		return err
	}
	maps.DeleteFunc(files, func(name string, _ any) bool {
		source := string(c.Source)
		return !strings.Contains(source, "attachment:"+name) && !strings.Contains(source, "attachment:"+url.PathEscape(name))
	})
	var err error
	c.Attachments, err = encode(files)
	return err
}
