package delimited

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// source hands out a file's text in parts, so that all cores can cut it into cells
// and it is never in memory as a whole.
type source struct {
	text      io.Reader
	encoding  string
	partBytes int
	rest      []byte // what was read past the last part
	lines     int    // in the parts so far
	exact     bool   // it is a file of nnlab's own, in which \r ends no line

	ended, unfinished bool // the latter if there is no line ending at the end
}

// part is some whole lines, which end in \n or \r\n.
type part struct {
	text []byte
	line int // the number of the first
}

// next reads the next part into p, whose memory it reuses.
func (s *source) next(p *part) error {
	if room := len(s.rest) + s.partBytes; cap(p.text) < room {
		p.text = make([]byte, 0, room+room/8)
	}
	text := p.text[:copy(p.text[:len(s.rest)], s.rest)]
	n, err := io.ReadFull(s.text, text[len(text):len(text)+s.partBytes])
	text, s.ended = text[:len(text)+n], err != nil
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	if s.exact = s.exact || s.lines == 0 && isExact(text); !s.exact {
		endLinesAlike(text, s.ended)
	}
	end := len(text)
	if !s.ended {
		end = lastRecordEnd(text)
	}
	p.text, p.line, s.rest = text[:end], s.lines+1, append(s.rest[:0], text[end:]...)
	s.lines += bytes.Count(p.text, []byte("\n"))
	s.unfinished = end > 0 && text[end-1] != '\n'
	return notText(p, s.encoding, err)
}

// endLinesAlike turns an old Mac's lone \r into \n, in place.
func endLinesAlike(text []byte, ended bool) {
	for i := bytes.IndexByte(text, '\r'); i >= 0; i = bytes.IndexByte(text, '\r') {
		if i == len(text)-1 && ended || i < len(text)-1 && text[i+1] != '\n' {
			text[i] = '\n'
		}
		text = text[i+1:]
	}
}

// lastRecordEnd finds the last end of a line that follows an even number of
// quotation marks, or failing that any.
func lastRecordEnd(text []byte) int {
	last := bytes.LastIndexByte(text, '\n') + 1
	for end, quotes := last, bytes.Count(text[:last], []byte(`"`)); end > len(text)/2; {
		if quotes%2 == 0 {
			return end
		}
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		end, quotes = start, quotes-bytes.Count(text[start:end], []byte(`"`))
	}
	return last
}

// addParts adds the first part and all others to g. Each core takes the next part
// when it is free, and adds its cells once those of the part before are in.
func (s *source) addParts(g *grid.Grid, d dialect, first part) error {
	var taking sync.Mutex
	latest := make(chan error, 1)
	latest <- nil
	take := func(p *part) (before, done chan error, err error) {
		taking.Lock()
		defer taking.Unlock()
		switch {
		case first.text != nil:
			*p, first = first, part{}
		case s.ended:
			return nil, nil, nil
		default:
			err = s.next(p)
		}
		before, latest = latest, make(chan error, 1)
		return before, latest, err
	}
	parallel.For(runtime.GOMAXPROCS(0), func(int) {
		var p part
		for cells := d.newGrid(); ; {
			before, done, err := take(&p)
			if done == nil {
				return
			} else if err == nil {
				err = d.addRecords(cells, p)
			}
			if err = cmp.Or(<-before, err); err == nil {
				g.Append(cells)
			}
			if done <- err; err != nil {
				return
			}
		}
	})
	return <-latest
}
