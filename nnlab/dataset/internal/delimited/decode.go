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

// The limits on a text file.
const (
	MaxBytes     = 250_000_000
	maxLines     = 10_000_000
	maxLineBytes = 2_000_000
)

// checkLimits reads a file in small pieces, so that a refusal takes no memory.
func checkLimits(file io.Reader) error {
	buffer := make([]byte, 64<<10)
	feeds, returns, length := 0, 0, 0
	for {
		n, err := file.Read(buffer)
		piece := buffer[:n]
		feeds, returns = feeds+bytes.Count(piece, []byte("\n")), returns+bytes.Count(piece, []byte("\r"))
		if length += n; bytes.ContainsAny(piece, "\r\n") {
			length = n - bytes.LastIndexAny(piece, "\r\n")
		}
		switch {
		case max(feeds, returns) > maxLines:
			return fmt.Errorf("it has too many lines: the limit is %d million", maxLines/1_000_000)
		case length > maxLineBytes:
			return fmt.Errorf("line %d is too long for a table: the limit is %d MB", max(feeds, returns)+1, maxLineBytes/1_000_000)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

// decode turns bytes into UTF-8 whose lines end in \n or \r\n.
func decode(file *io.SectionReader, name string) ([]byte, error) {
	decoder := encoding.UTF8Validator
	if name != "" {
		named, err := ianaindex.IANA.Encoding(name)
		if err != nil || named == nil {
			return nil, fmt.Errorf("there is no encoding %q: the usual ones are windows-1252, macintosh, utf-16le and utf-8", name)
		}
		decoder = named.NewDecoder()
	}
	decoded := bytes.NewBuffer(make([]byte, 0, file.Size()+bytes.MinRead))
	_, err := decoded.ReadFrom(transform.NewReader(bufio.NewReaderSize(file, 1<<16), unicode.BOMOverride(decoder)))
	text := decoded.Bytes()
	// After a byte-order mark nothing is validated, and other decoders write U+FFFD for bytes that mean nothing.
	if lost := []byte("\ufffd"); !utf8.Valid(text) || bytes.HasSuffix(text, lost) || name != "" && bytes.Contains(text, lost) {
		text, err = text[:bytes.IndexRune(text, utf8.RuneError)], encoding.ErrInvalidUTF8
	}
	endLinesAlike(text)
	if isBinary(text) {
		return nil, fmt.Errorf("line 1 is not plain text: if it is a table in UTF-16, add %s; or save it again as \"CSV UTF-8\"", grid.Option("Encoding", "utf-16le"))
	}
	if err != nil {
		return nil, fmt.Errorf("line %d is not %s text: if it was saved on Windows, add %s; or in Excel use Save As and choose \"CSV UTF-8\"",
			bytes.Count(text, []byte("\n"))+1, cmp.Or(name, "UTF-8"), grid.Option("Encoding", "windows-1252"))
	}
	return text, nil
}

// endLinesAlike turns an old Mac's lone \r into \n, in place.
func endLinesAlike(text []byte) {
	for {
		i := bytes.IndexByte(text, '\r')
		if i < 0 {
			return
		}
		if i == len(text)-1 || text[i+1] != '\n' {
			text[i] = '\n'
		}
		text = text[i+1:]
	}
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
