package delimited

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// decoded turns bytes into UTF-8.
func decoded(file io.Reader, name string) (io.Reader, error) {
	decoder := encoding.UTF8Validator
	if name != "" {
		named, err := ianaindex.IANA.Encoding(name)
		if err != nil || named == nil {
			return nil, fmt.Errorf("there is no encoding %q: the usual ones are windows-1252, macintosh, utf-16le and utf-8", name)
		}
		decoder = named.NewDecoder()
	}
	return transform.NewReader(bufio.NewReaderSize(file, 32<<10), unicode.BOMOverride(decoder)), nil
}

// notText names the first line of a part that did not decode, or returns nil. Without
// a word, the library passes on anything after a byte-order mark, and writes U+FFFD
// for half a character at the end and for a byte that the named encoding lacks.
func notText(p *part, name string, failure error) error {
	at, lost := len(p.text), []byte("\ufffd")
	if !utf8.Valid(p.text) || bytes.HasSuffix(p.text, lost) || name != "" && bytes.Contains(p.text, lost) {
		at = bytes.IndexRune(p.text, utf8.RuneError)
	} else if !errors.Is(failure, encoding.ErrInvalidUTF8) {
		return failure
	}
	return fmt.Errorf("line %d is not %s text: if it was saved on Windows, add %s; or in Excel use Save As and choose \"CSV UTF-8\"",
		p.line+bytes.Count(p.text[:at], []byte("\n")), cmp.Or(name, "UTF-8"), grid.Option("Encoding", "windows-1252"))
}
