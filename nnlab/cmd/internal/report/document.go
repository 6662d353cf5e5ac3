package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
)

// A document is what a report holds. The reader and the typst layout get it as JSON.
type document struct {
	Title, Subtitle, Author string
	Notes                   []string `json:",omitempty"`
	Parts                   []part   `json:",omitempty"`
	Folder                  string   // the notebook's
	Format                  Format
	Pages                   map[string]string `json:",omitempty"` // in a site, each notebook's address
	PlainFormulas           bool

	navigation string         // HTML
	parcel     *parcel.Parcel // what a hand-in carries
}

// A part is a piece of a cell.
type part struct {
	Kind     string
	Text     string
	Own      bool              // it is the student's work
	Lesson   bool              // it is known not to be
	Size     float64           // of printed text on paper, in points
	Pictures map[string]string `json:",omitempty"` // those pasted into a cell, as data URLs
}

// The kinds of part.
const (
	prose   = "prose" // Markdown
	code    = "code"
	printed = "printed" // fixed-width text
	failure = "failure" // the same, from an error
	shown   = "shown"   // HTML
	aside   = "aside"   // a few words from nnlab
)

func (d *document) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}

func (d *document) add(p part) {
	if strings.TrimSpace(p.Text) != "" {
		d.Parts = append(d.Parts, p)
	}
}

func documentOf(source Source, o Options) *document {
	folder, _ := filepath.Abs(filepath.Dir(source.Path)) // without it, only pictures go missing
	cells := cellsOf(source.Notebook)
	d := &document{Author: o.Author, Folder: folder}
	heading := takeTitle(cells)
	d.Title = cmp.Or(o.Title, heading, stem(source.Path))
	if d.Title == heading {
		heading = ""
	}
	checks := ""
	if tally := source.Tally(); o.Answers && tally.Total > 0 {
		checks = tally.String()
	}
	d.Subtitle = strings.Join(slices.DeleteFunc([]string{heading, checks}, func(s string) bool { return s == "" }), " · ")
	anyRan := slices.ContainsFunc(cells, cell.Ran)
	d.noteTrouble(cells, anyRan, o.Answers)
	if o.Answers {
		cells = answersAmong(cells)
		d.carry(source, o)
	}
	for _, c := range cells {
		switch c.Type {
		case ipynb.Markdown:
			if o.Answers && c.unanswered() {
				c.text = strings.ReplaceAll(c.text, ipynb.Prompt(), "*Not answered.*")
			}
			d.add(part{Kind: prose, Text: c.text, Own: c.own, Lesson: c.lesson, Pictures: picturesOf(c.Cell)})
		case ipynb.Code:
			if !o.NoCode {
				d.add(part{Kind: code, Text: strings.Trim(c.text, "\n"), Own: c.own})
			}
			if anyRan && c.neverRan() {
				d.add(part{Kind: aside, Text: "This cell was never run."})
			}
			if o.Answers {
				d.add(part{Kind: aside, Text: c.whoseOutput()})
			}
			d.addOutputs(c.currentOutputs())
			if c.IsOutdated() {
				d.add(part{Kind: aside, Text: "This cell was changed after it ran, so its check does not count."})
			}
		default:
			d.add(part{Kind: printed, Text: c.text})
		}
	}
	return d
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

var firstHeading = regexp.MustCompile(`^\s*# +(.+)`)

// takeTitle removes the heading with which the notebook opens, and returns it as plain text.
func takeTitle(cells []cell) string {
	if len(cells) == 0 || cells[0].Type != ipynb.Markdown {
		return ""
	}
	match := firstHeading.FindStringSubmatch(cells[0].text)
	if match == nil {
		return ""
	}
	cells[0].text = cells[0].text[len(match[0]):]
	return plainHeading(match[1])
}

func plainHeading(markdown string) string {
	return strings.TrimSpace(strings.NewReplacer("`", "", "*", "").Replace(markdown))
}

func (d *document) noteTrouble(cells []cell, anyRan, answers bool) {
	if anyRan {
		d.noteCells(cells, cell.neverRan, "cell was never run", "cells were never run")
	} else if slices.ContainsFunc(cells, cell.neverRan) {
		d.note("The cells of this notebook were never run, so there are no outputs.")
	}
	d.noteCells(cells, cell.Failed, "cell failed", "cells failed")
	d.noteCells(cells, cell.IsOutdated, "answer was changed after its check ran", "answers were changed after their checks ran")
	if !answers {
		return
	}
	d.noteCells(cells, cell.unanswered, "question has no written answer", "questions have no written answer")
}

// noteCells says how many cells are in some state, and under which headings.
func (d *document) noteCells(cells []cell, is func(cell) bool, one, many string) {
	const mostPlaces = 5
	var places []string
	place := "at the start"
	for _, c := range cells {
		for _, h := range c.headings {
			place = "under “" + plainHeading(h.Text) + "”"
		}
		if is(c) {
			places = append(places, place)
		}
	}
	count := len(places)
	places = slices.Compact(places)
	if len(places) > mostPlaces {
		places = append(places[:mostPlaces], "and further on")
	}
	if count == 1 {
		d.note("1 %s, %s.", one, places[0])
	} else if count > 1 {
		d.note("%d %s: %s.", count, many, strings.Join(places, ", "))
	}
}
