// Package figure describes what nnlab can show, as plain data. It draws nothing,
// so models can use it freely; package render turns a Figure into a picture.
//
// Start from a function such as [Lines] or [HeatMap], and adjust the result with
// methods such as [Figure.Title]. A method returns a changed copy and leaves the
// figure that it was called on alone. Data that cannot be drawn stops the call
// with a sentence that names the first bad value.
package figure

import (
	"errors"
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

// Figure is a chart, picture, table or text, with what surrounds it.
type Figure struct {
	Heading       string  // above the content
	Footnote      string  // below it, in smaller type
	AltText       string  // for screen readers; if empty, Description makes one
	Width, Height float64 // in screen pixels, 96 to the inch; 0 suits the content
	Content       Content
	Widget        *Widget // if not nil, it takes the figure's place where scripts run
}

// Widget names one of nnlab's own scripts, such as the workbench, and holds its data.
type Widget struct {
	Name  string
	Data  []byte   // JSON
	Needs []string // the assets to load first
}

// Content is a [Chart], [Grid], [Graph], [Diagram], [Table], [Text], [Verdict],
// [Panels], [Player] or [Foreign].
type Content interface {
	check() error
	describe() string
	plainText() string
}

// Showable is anything that knows how it is best shown.
type Showable interface{ Figure() Figure }

func init() {
	snapshot.RegisterEverywhere(Figure{}, Chart{}, Grid{}, Graph{}, Diagram{}, Table{}, Text{}, Verdict{}, Panels{}, Player{}, Foreign{}, Tile{})
}

// MaxSize is the largest width or height of a figure, in screen pixels.
const MaxSize = 4000

// New returns a figure of content, after checking that it can be drawn.
func New(content Content) Figure { return Figure{}.holding(content) }

// Check says why f cannot be drawn, or returns nil.
func (f Figure) Check() error {
	if f.Content == nil {
		return errors.New("the figure is empty")
	}
	for _, side := range []float64{f.Width, f.Height} {
		if side != 0 && !(side >= 100 && side <= MaxSize) {
			return fmt.Errorf("the figure is %v pixels wide or high, but that must be from 100 to %d", side, MaxSize)
		}
	}
	return f.Content.check()
}

// Figure returns f, so that a figure is [Showable] too.
func (f Figure) Figure() Figure { return f }

// Title puts a title above the figure.
func (f Figure) Title(title string) Figure {
	f.Heading = title
	return f
}

// Caption puts a line of small text under the figure.
func (f Figure) Caption(caption string) Figure {
	f.Footnote = caption
	return f
}

// Alt gives the text that a screen reader speaks in place of the figure.
func (f Figure) Alt(text string) Figure {
	f.AltText = text
	return f
}

// Size sets the width and height in screen pixels, 96 to the inch.
func (f Figure) Size(width, height float64) Figure {
	f.Width, f.Height = width, height
	mistake.Check(f.Check())
	return f
}

// Description is the alt text: the one that was given, or one made from the content.
func (f Figure) Description() string {
	if f.AltText != "" {
		return f.AltText
	} else if f.Content == nil {
		return f.String()
	}
	return join(". ", f.Heading, f.Content.describe())
}

// String returns the figure as plain text: tables and patterns in full, charts
// in words.
func (f Figure) String() string {
	if f.Content == nil {
		return "(an empty figure)"
	}
	return join("\n", f.Heading, f.Content.plainText(), f.Footnote)
}

func (f Figure) holding(content Content) Figure {
	f.Content = content
	mistake.Check(f.Check())
	return f
}
