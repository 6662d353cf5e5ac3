package delimited

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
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
	return text, checkText(text, name)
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
func checkText(text []byte, name string) error {
	lost := []byte("\ufffd")
	if isBinary(text) {
		return fmt.Errorf("line 1 is not plain text: if it is a table in UTF-16, add %s; or save it again as \"CSV UTF-8\"", grid.Option("Encoding", "utf-16le"))
	}
	if !utf8.Valid(text) || bytes.HasSuffix(text, lost) || name != "" && bytes.Contains(text, lost) {
		line := 1 + bytes.Count(text[:bytes.IndexRune(text, utf8.RuneError)], []byte("\n"))
		return fmt.Errorf("line %d is not %s text: if it was saved on Windows, add %s; or in Excel use Save As and choose \"CSV UTF-8\"",
			line, cmp.Or(name, "UTF-8"), grid.Option("Encoding", "windows-1252"))
	}
	return nil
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
