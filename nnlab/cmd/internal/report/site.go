package report

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

const indexPage = "index.html"

// Site returns the pages of a static site by name: one for each notebook, and an
// index, which gets the title. Links between the notebooks lead to their pages.
func (e Exporter) Site(ctx context.Context, sources []Source) (map[string]Report, error) {
	index := &document{Title: cmp.Or(e.Title, "Notebooks"), Author: e.Author, Pages: map[string]string{}}
	e.Title = ""
	documents, names := make([]*document, len(sources)), make([]string, len(sources))
	for i, source := range sources {
		names[i] = stem(source.Path) + string(HTML)
		if strings.EqualFold(names[i], indexPage) {
			return nil, fmt.Errorf("%s would take the place of the site's index: give it another name", source.Path)
		}
		documents[i] = documentOf(source, e.Options)
		documents[i].Pages = index.Pages
		documents[i].rewordPrompts()
		index.Pages[filepath.Base(source.Path)] = address(names[i])
		index.add(part{Kind: shown, Text: `<h2 class="entry">` + link(names[i], documents[i].Title) + "</h2>"})
		index.add(part{Kind: prose, Text: documents[i].opening()})
		if e.RunAddress != nil {
			index.add(part{Kind: shown, Text: `<p class="ways">` + link(names[i], "Read") + e.runLink(source) + "</p>"})
		}
	}
	pages := map[string]Report{}
	var err error
	for i, d := range documents {
		d.navigation = link(indexPage, index.Title)
		if i > 0 {
			d.navigation += link(names[i-1], "← "+documents[i-1].Title)
		}
		if i+1 < len(documents) {
			d.navigation += link(names[i+1], documents[i+1].Title+" →")
		}
		if e.RunAddress != nil {
			d.navigation += e.runLink(sources[i])
		}
		pages[names[i]], err = e.write(ctx, d, HTML)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sources[i].Path, err)
		}
	}
	pages[indexPage], err = e.write(ctx, index, HTML)
	return pages, err
}

// rewordPrompts spares the reader of a page the advice to double-click on it.
func (d *document) rewordPrompts() {
	for i, p := range d.Parts {
		if p.Kind == prose {
			d.Parts[i].Text = strings.ReplaceAll(p.Text, ipynb.Prompt(), "*Write your answer in your own copy of the notebook.*")
		}
	}
}

func address(name string) string { return "./" + url.PathEscape(name) }

func link(name, text string) string {
	return fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(address(name)), html.EscapeString(text))
}

func (e Exporter) runLink(source Source) string {
	return fmt.Sprintf(`<a class="run" href="%s">Run</a>`, html.EscapeString(e.RunAddress(filepath.Base(source.Path))))
}

var firstParagraph = regexp.MustCompile(`^\s*[^\s#!<](.+\n?)+`)

func (d *document) opening() string {
	if len(d.Parts) == 0 || d.Parts[0].Kind != prose {
		return ""
	}
	return firstParagraph.FindString(d.Parts[0].Text)
}
