package report

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// readMarkdown takes JupyterLab's steps: lift out the maths, read what is left as
// GitHub's Markdown, put the maths back as text, and keep only harmless HTML.
func readMarkdown(source string, curlyQuotes bool) *html.Node {
	rest, maths := liftMaths(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source))
	reader := asTyped
	if curlyQuotes {
		reader = withCurlyQuotes
	}
	var page strings.Builder
	_ = reader.Convert([]byte(rest), &page) // writing to memory does not fail
	whole := placeholder.ReplaceAllStringFunc(page.String(), func(mark string) string {
		if n, err := strconv.Atoi(strings.Trim(mark, "@")); err == nil && n < len(maths) {
			return html.EscapeString(maths[n])
		}
		return mark
	})
	root := parse(withFalseTagsAsText(whole))
	sanitize(root)
	return root
}

var (
	asTyped         = markdownReader()
	withCurlyQuotes = markdownReader(extension.NewTypographer(extension.WithTypographicSubstitutions(map[extension.TypographicPunctuation][]byte{
		extension.EnDash: nil, extension.EmDash: nil, extension.Ellipsis: nil, extension.LeftAngleQuote: nil, extension.RightAngleQuote: nil,
	})))
)

func markdownReader(more ...goldmark.Extender) goldmark.Markdown {
	const beforeEmphasis = 450
	return goldmark.New(
		goldmark.WithExtensions(append(more, extension.GFM)...),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(timesSign{}, beforeEmphasis))),
		goldmark.WithRendererOptions(markdownhtml.WithUnsafe()),
	)
}

// timesSign keeps the stars of 4*3 + 3*2 and 2**3, which Markdown would take for italics.
type timesSign struct{}

var starsAndOperand = regexp.MustCompile(`^(?:(\*)[\pL\pN(]|(\*\*)\pN)`)

func (timesSign) Trigger() []byte { return []byte("*") }

func (timesSign) Parse(_ ast.Node, in text.Reader, context parser.Context) ast.Node {
	line, place := in.PeekLine()
	before, match := in.PrecendingCharacter(), starsAndOperand.FindSubmatch(line)
	if match == nil || !unicode.IsLetter(before) && !unicode.IsNumber(before) && before != ')' {
		return nil
	}
	stars, inEmphasis := len(match[1])+len(match[2]), false
	for d := context.FirstDelimiter(); d != nil; d = d.NextDelimiter {
		if d.Char == '*' && d.Length == stars && (d.CanOpen || d.CanClose) {
			inEmphasis = !inEmphasis
		}
	}
	if inEmphasis { // as in the *n*th
		return nil
	}
	in.Advance(stars)
	return ast.NewTextSegment(place.WithStop(place.Start + stars))
}
