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

// checkLines refuses too many lines, or one that is too long. It reads small pieces,
// so that a refusal takes no memory.
func checkLines(file io.Reader) error {
	buffer := make([]byte, 64<<10)
	feeds, returns, length := 0, 0, 0
	for {
		n, err := file.Read(buffer)
		piece := buffer[:n]
		feeds += bytes.Count(piece, []byte("\n"))
		returns += bytes.Count(piece, []byte("\r"))
		length += n
		if end := bytes.LastIndexAny(piece, "\r\n"); end >= 0 {
			length = n - end
		}
		switch lines := max(feeds, returns); {
		case lines > maxLines:
			return fmt.Errorf("it has too many lines: the limit is %d million", maxLines/1_000_000)
		case length > maxLineBytes:
			return fmt.Errorf("line %d is too long for a table: the limit is %d MB", lines+1, maxLineBytes/1_000_000)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}
