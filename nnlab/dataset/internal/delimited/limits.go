package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// The limits on a text file.
const (
	MaxBytes     = 250_000_000
	maxLines     = 10_000_000
	maxColumns   = 70_000
	maxLineBytes = 2_000_000
)

// measure counts a file's lines, and finds about how long the longest is. It reads
// small pieces, so that a refusal takes no memory.
func measure(file *io.SectionReader) (lines, longest int, err error) {
	buffer := make([]byte, min(file.Size()+1, 64<<10))
	feeds, returns, length := 0, 0, 0
	for {
		n, err := file.Read(buffer)
		piece := buffer[:n]
		feeds, returns = feeds+bytes.Count(piece, []byte("\n")), returns+bytes.Count(piece, []byte("\r"))
		if length += n; bytes.IndexByte(piece, '\n') >= 0 || bytes.IndexByte(piece, '\r') >= 0 {
			length = n - bytes.LastIndexAny(piece, "\r\n")
		}
		switch lines, longest = max(feeds, returns), max(longest, length); {
		case lines > maxLines:
			return 0, 0, fmt.Errorf("it has too many lines: the limit is %d million", maxLines/1_000_000)
		case length > maxLineBytes:
			return 0, 0, fmt.Errorf("line %d is too long for a table: the limit is %d MB", lines+1, maxLineBytes/1_000_000)
		case errors.Is(err, io.EOF):
			return lines + 1, longest, nil
		case err != nil:
			return 0, 0, err
		}
	}
}
