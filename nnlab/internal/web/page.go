package web

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
)

//go:embed page.css
var pageStyle string

// Page is an HTML report: one file that needs no other.
type Page struct {
	Title, Subtitle, Author string   // text
	Notes                   []string // text
	Navigation              string   // HTML, as are the rest
	Body, Scripts           string
}

// Head starts a page, and leaves its <head> open.
func Head(title string) string {
	return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>` + html.EscapeString(title) + "</title>\n"
}

// Bytes returns the file.
func (p Page) Bytes() []byte {
	var file bytes.Buffer
	write := func(form, content string) {
		if content != "" {
			fmt.Fprintf(&file, form+"\n", content)
		}
	}
	file.WriteString(Head(p.Title))
	write("<style>\n%s</style>\n</head>\n<body>", pageStyle)
	write(`<nav class="pages">%s</nav>`, p.Navigation)
	file.WriteString("<header>\n")
	write("<h1>%s</h1>", html.EscapeString(p.Title))
	write(`<p class="author">%s</p>`, html.EscapeString(p.Author))
	write(`<p class="subtitle">%s</p>`, html.EscapeString(p.Subtitle))
	for _, note := range p.Notes {
		write(`<p class="note">%s</p>`, html.EscapeString(note))
	}
	file.WriteString("</header>\n")
	write("<main>\n%s</main>", p.Body)
	write(`<nav class="pages">%s</nav>`, p.Navigation)
	file.WriteString(p.Scripts + "</body>\n</html>\n")
	return file.Bytes()
}
