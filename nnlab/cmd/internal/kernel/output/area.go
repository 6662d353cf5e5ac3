// Package output keeps what one cell prints and shows within what a page can take.
//
// Past a limit the student is told so, and only the last of it is kept, to be shown when the cell ends.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// The limits on one run of a cell.
const (
	MostText       = 300_000 // bytes
	MostShown      = 500
	MostShownBytes = 25_000_000

	mostBlocks = 2000 // of text, which starts a new one each time it changes between stdout and stderr
	lastText   = 4000
	lastShown  = 3
)

// pace is how often text and redrawn screens go to the page.
const pace = 100 * time.Millisecond

// Update is the type of the message that redraws an output.
const Update = "update_display_data"

// NoteKey marks a note of the kernel's in an output's metadata.
const NoteKey = "nnlab_note"

// A Display is something shown: the content of Jupyter's display_data message. One with
// an id replaces the earlier one that had it.
type Display struct {
	ID      string
	Content []byte
}

// Area is the space under a running cell. Several goroutines may use it.
type Area struct {
	mutex sync.Mutex
	send  func(kind string, content []byte)

	printed, blocks, shown, shownBytes int
	onPage                             map[string]bool
	unfinished                         map[string][]byte // for each stream, the first bytes of a letter

	// What waits for the timer.
	stream  string
	text    []byte
	updates []Display
	timer   *time.Timer

	// What came after a limit.
	textOver, shownOver int
	tail                []byte
	lastDisplays        []Display
}

// New returns an area that passes Jupyter's messages to send.
func New(send func(kind string, content []byte)) *Area {
	return &Area{send: send, onPage: map[string]bool{}, unfinished: map[string][]byte{}}
}

// Print adds text to the stream "stdout" or "stderr". It may end in the middle of a letter.
func (a *Area) Print(stream string, text []byte) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	text = append(a.unfinished[stream], text...)
	whole := wholeLetters(text)
	text, a.unfinished[stream] = text[:whole], slices.Clone(text[whole:])
	if a.textOver == 0 && a.blocks < mostBlocks && len(text) > 0 {
		if stream != a.stream {
			a.sendText()
			a.stream = stream
			a.blocks++
		}
		fits := wholeLetters(text[:min(len(text), MostText-a.printed)])
		a.text, text = append(a.text, text[:fits]...), text[fits:]
		a.printed += fits
		a.flushSoon()
	}
	if len(text) == 0 {
		return
	}
	if a.textOver == 0 {
		a.note(fmt.Sprintf("This cell has printed as much as the page will show (at most %d kB). Its last lines follow when it ends; ■ stops it.", MostText/1000))
	}
	a.textOver += len(text)
	a.tail = append(a.tail, text[max(0, len(text)-lastText):]...)
	a.tail = a.tail[max(0, len(a.tail)-lastText):]
}

// wholeLetters returns the length of text without an unfinished last letter.
func wholeLetters(text []byte) int {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

// Show adds a display, or redraws one.
func (a *Area) Show(d Display) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	switch {
	case a.onPage[d.ID]:
		a.updates = replace(a.updates, d)
		a.flushSoon()
	case a.shown < MostShown && a.shownBytes < MostShownBytes:
		a.shown++
		a.shownBytes += len(d.Content)
		a.onPage[d.ID] = d.ID != ""
		a.sendText()
		a.send(ipynb.Display, d.Content)
	default:
		if a.shownOver == 0 {
			a.note(fmt.Sprintf("This cell has shown as much as the page will hold (at most %d things or %d MB). Its last %d follow when it ends; ■ stops it.",
				MostShown, MostShownBytes/1_000_000, lastShown))
		}
		before := len(a.lastDisplays)
		a.lastDisplays = replace(a.lastDisplays, d)
		a.shownOver += len(a.lastDisplays) - before
		a.lastDisplays = a.lastDisplays[max(0, len(a.lastDisplays)-lastShown):]
	}
}

// ShowLine shows a display as a program sends it: its id, a space and its content.
func (a *Area) ShowLine(line []byte) {
	id, content, _ := bytes.Cut(line, []byte(" "))
	if json.Valid(content) { // the program may have been stopped half-way
		a.Show(Display{ID: string(id), Content: content})
	}
}

// replace puts d in place of the display that has its id, or else at the end.
func replace(displays []Display, d Display) []Display {
	at := slices.IndexFunc(displays, func(other Display) bool { return d.ID != "" && other.ID == d.ID })
	if at < 0 {
		return append(displays, d)
	}
	displays[at] = d
	return displays
}

func (a *Area) flushSoon() {
	if a.timer != nil {
		return
	}
	a.timer = time.AfterFunc(pace, func() {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		a.flush()
	})
}

func (a *Area) flush() {
	a.sendText()
	for _, d := range a.updates {
		a.send(Update, d.Content)
	}
	a.updates, a.timer = nil, nil
}

func (a *Area) sendText() {
	if len(a.text) > 0 {
		a.send(ipynb.Stream, JSON(map[string]string{"name": a.stream, "text": string(a.text)}))
		a.text = nil
	}
}

// Close sends the rest, and then the kernel's notes on the cell.
func (a *Area) Close(notes ...string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.text = append(a.text, a.unfinished[a.stream]...)
	a.flush()
	if leftOut := a.shownOver - len(a.lastDisplays); leftOut > 0 {
		a.note(fmt.Sprintf("Things that are left out here: %d.", leftOut))
	}
	for _, d := range a.lastDisplays {
		a.send(ipynb.Display, d.Content)
	}
	if a.textOver > len(a.tail) {
		if _, lines, found := bytes.Cut(a.tail, []byte("\n")); found && len(lines) > 0 {
			a.tail = lines
		}
		a.tail = bytes.ToValidUTF8(a.tail, nil)
		a.note(fmt.Sprintf("%d kB of text are left out here.", (a.textOver-len(a.tail)+999)/1000))
	}
	a.stream, a.text = "stdout", a.tail
	a.sendText()
	for _, note := range notes {
		a.note(note)
	}
}

// Note adds a quiet remark of the kernel's own.
func (a *Area) Note(text string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.note(text)
}

func (a *Area) note(text string) {
	a.sendText()
	a.send(ipynb.Display, JSON(map[string]any{
		"data": map[string]string{
			"text/plain": "Note: " + text,
			"text/html":  `<div style="color:var(--jp-content-font-color2,#666);font-size:.92em;padding:.2em 0">Note: ` + html.EscapeString(text) + `</div>`,
		},
		"metadata": map[string]bool{NoteKey: true},
	}))
}

// JSON is for values that always have a JSON form.
func JSON(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
