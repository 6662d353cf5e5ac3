package delimited

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// The limits on a text file.
const (
	MaxBytes     = 250_000_000
	maxLines     = 10_000_000
	maxColumns   = 70_000
	maxLineBytes = 2_000_000
)

// decode reads a whole file as UTF-8 text, whose lines end in \n or \r\n.
func decode(file *io.SectionReader, name string) ([]byte, error) {
	var decoder transform.Transformer = transform.Nop
	if name != "" {
		named, err := ianaindex.IANA.Encoding(name)
		if err != nil || named == nil {
			return nil, fmt.Errorf("there is no encoding %q: the usual ones are windows-1252, macintosh, utf-16le and utf-8", name)
		}
		decoder = named.NewDecoder()
	}
	buffer := bytes.NewBuffer(make([]byte, 0, file.Size()+bytes.MinRead))
	if _, err := buffer.ReadFrom(transform.NewReader(file, unicode.BOMOverride(decoder))); err != nil {
		return nil, err
	}
	text := buffer.Bytes()
	if !isExact(text) { // in a file of nnlab's own, a lone \r is part of a value
		endLinesAlike(text)
	}
	open := name == "" && int64(len(text)) == file.Size() // a byte-order mark would have changed the size
	return text, cmp.Or(checkText(text, name, open), checkLines(text))
}

// checkLines refuses too many lines, or one that is too long.
func checkLines(text []byte) error {
	if bytes.Count(text, []byte("\n")) > maxLines {
		return fmt.Errorf("it has too many lines: the limit is %d million", maxLines/1_000_000)
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(line) > maxLineBytes {
			return fmt.Errorf("line %d is too long for a table: the limit is %d MB", number, maxLineBytes/1_000_000)
		}
	}
	return nil
}

// endLinesAlike turns an old Mac's lone \r into \n, in place.
func endLinesAlike(text []byte) {
	for i, c := range text {
		if c == '\r' && (i == len(text)-1 || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
}

// checkText names the first line that did not decode. A decoder does not fail: it writes
// U+FFFD for half a character at the end, and for a byte that the named encoding lacks.
func checkText(text []byte, name string, open bool) error {
	lost := []byte("\ufffd")
	if isBinary(text) {
		return fmt.Errorf("line 1 is not plain text: %ssave it again as \"CSV UTF-8\"", encodingAdvice(text, open))
	}
	if !utf8.Valid(text) || bytes.HasSuffix(text, lost) || name != "" && bytes.Contains(text, lost) {
		line := 1 + bytes.Count(text[:bytes.IndexRune(text, utf8.RuneError)], []byte("\n"))
		return fmt.Errorf("line %d is not %s text: %sin Excel use Save As and choose \"CSV UTF-8\"", line, cmp.Or(name, "UTF-8"), encodingAdvice(text, open))
	}
	return nil
}

// encodingAdvice names an encoding that has all of a file's bytes, if that is still open.
func encodingAdvice(text []byte, open bool) string {
	origin, name := "was saved on Windows", "windows-1252"
	switch zero := bytes.IndexByte(text, 0); {
	case !open, isBinary(text) && (zero < 0 || zero > 1 || len(text)%2 == 1):
		return ""
	case isBinary(text):
		origin, name = "is a table in UTF-16", []string{"utf-16be", "utf-16le"}[zero]
	case slices.ContainsFunc(text, func(c byte) bool { return charmap.Windows1252.DecodeByte(c) == utf8.RuneError }):
		origin, name = "was saved on a Mac", "macintosh"
	}
	return fmt.Sprintf("if it %s, add %s; or ", origin, grid.Option("Encoding", name))
}

// isBinary reports whether text starts with many control characters.
func isBinary(text []byte) bool {
	start, controls := text[:min(len(text), 64)], 0
	for _, c := range start {
		if c < '\t' {
			controls++
		}
	}
	return 3*controls > len(start)
}
