package ipynb

import (
	"regexp"
	"slices"
	"strings"
)

// Heading is a heading in Markdown.
type Heading struct {
	Level int
	Text  string
	end   int // the offset after its line
}

var headingLine = regexp.MustCompile(`^ {0,3}(#{1,6}) +(.*\S)`)

// Headings returns those of a Markdown cell.
func (c Cell) Headings() (headings []Heading) {
	if c.Type != Markdown {
		return nil
	}
	inCode, end := false, 0
	for line := range strings.Lines(string(c.Source)) {
		end += len(line)
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			inCode = !inCode
		} else if match := headingLine.FindStringSubmatch(line); match != nil && !inCode {
			headings = append(headings, Heading{len(match[1]), match[2], end})
		}
	}
	return headings
}

// Title returns the notebook's first heading, or "".
func (nb *Notebook) Title() string {
	for _, c := range nb.Cells {
		if headings := c.Headings(); headings != nil {
			return headings[0].Text
		}
	}
	return ""
}

// italicQuestion matches how the course asks for a written answer: with a sentence in italics.
var italicQuestion = regexp.MustCompile(`(^|\s)\*[^*\s][^*]*[?.]\*(\s|$)`)

// AnswerLabel is what the course puts above a written answer.
const AnswerLabel = "**Your answer**"

// Question returns what a Markdown cell of the lesson asks of the answer that follows
// it: the text below its last heading. For a written answer, that starts at the
// paragraph with the question in italics, if there is one.
func (c Cell) Question(written bool) string {
	text := string(c.Source)
	if headings := c.Headings(); headings != nil {
		text = text[headings[len(headings)-1].end:]
	}
	paragraphs := strings.Split(strings.TrimSpace(text), "\n\n")
	if first := slices.IndexFunc(paragraphs, italicQuestion.MatchString); written && first > 0 {
		paragraphs = paragraphs[first:]
	}
	return strings.Join(paragraphs, "\n\n")
}
