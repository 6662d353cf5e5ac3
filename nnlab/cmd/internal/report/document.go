package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/tex"
)

// A document is what a report holds. The reader and the typst layout get it as JSON.
type document struct {
	Title, Subtitle, Author string
	Notes                   []string `json:",omitempty"`
	Parts                   []part   `json:",omitempty"`
	Folder                  string   // the notebook's
	Format                  Format
	Pages                   map[string]string `json:",omitempty"` // in a site, each notebook's address
	Formulas                []formula         `json:",omitempty"`
	Refused                 map[string]bool   // the formulas and pictures that typst cannot set

	navigation string         // HTML
	parcel     *parcel.Parcel // what a hand-in carries
	place      string         // of the next part
	tex        tex.Notebook
}

// A part is a piece of a cell.
type part struct {
	Kind     string
	Text     string
	Own      bool              // it is the student's work
	Lesson   bool              // it is known not to be
	Size     float64           // of printed text on paper, in points
	Pictures map[string]string `json:"-"` // those pasted into a cell, as data URLs

	place string // by its heading, for a note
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
		p.place = d.place
		d.Parts = append(d.Parts, p)
	}
}

func documentOf(source Source, o Options) *document {
	folder, _ := filepath.Abs(filepath.Dir(source.Path)) // without it, only pictures go missing
	cells := cellsOf(source.Notebook)
	d := &document{Author: o.Author, Folder: folder, place: atTheStart}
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
		for _, c := range cells {
			if c.Type == ipynb.Markdown {
				d.learnMacros(c.text)
			}
		}
		cells = answersAmong(cells)
		d.carry(source, o)
	}
	for _, c := range cells {
		d.place = c.placeAfter(d.place)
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
			firstOutput := len(d.Parts)
			d.addOutputs(c.currentOutputs())
			d.addBenchWorks(c.BenchWorks(), firstOutput, !o.NoCode)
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
// One with a formula or a picture stays where it is.
func takeTitle(cells []cell) string {
	if len(cells) == 0 || cells[0].Type != ipynb.Markdown {
		return ""
	}
	match := firstHeading.FindStringSubmatch(cells[0].text)
	if match == nil || !isOnlyWords(match[1]) {
		return ""
	}
	cells[0].text = cells[0].text[len(match[0]):]
	return plainHeading(match[1])
}

func isOnlyWords(markdown string) bool {
	root, formulas := readMarkdown("# "+markdown, false), 0
	replaceFormulas(root, func(formula) *html.Node {
		formulas++
		return textNode("")
	})
	return formulas == 0 && len(all(root, atom.Img, atom.Svg)) == 0
}

func plainHeading(markdown string) string {
	return strings.TrimSpace(textOf(readMarkdown("# "+markdown, false)))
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

const atTheStart = "at the start"

// placeAfter says where a cell is, given where the one before it is.
func (c cell) placeAfter(previous string) string {
	if len(c.headings) == 0 {
		return previous
	}
	return "under “" + plainHeading(c.headings[len(c.headings)-1].Text) + "”"
}

// noteCells says how many cells are in some state, and under which headings.
func (d *document) noteCells(cells []cell, is func(cell) bool, one, many string) {
	const mostPlaces = 5
	var places []string
	place := atTheStart
	for _, c := range cells {
		place = c.placeAfter(place)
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
