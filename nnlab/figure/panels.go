package figure

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Panels is several figures shown as one, filled in row by row.
type Panels struct {
	Figures []Figure
	Columns int
}

// Section is a piece of a report: a heading, figures, or both.
type Section struct {
	Heading string
	Figures []Figure
}

// Row puts figures side by side.
func Row(figures ...Showable) Figure { return panels(len(figures), figures) }

// Stack puts figures one under another.
func Stack(figures ...Showable) Figure { return panels(1, figures) }

func panels(columns int, figures []Showable) Figure {
	return New(Panels{Figures: lists.Map(figures, Showable.Figure), Columns: columns})
}

func (p Panels) check() error {
	const most = 8
	if len(p.Figures) == 0 {
		return errors.New("there are no figures to put together")
	}
	if p.Columns < 1 || p.Columns > most {
		return fmt.Errorf("1 to %d figures fit side by side, not %d", most, p.Columns)
	}
	return firstOf(p.Figures, Figure.Check)
}

func (p Panels) describe() string {
	return strings.Join(lists.Map(p.Figures, Figure.Description), ". ")
}
func (p Panels) plainText() string { return strings.Join(lists.Map(p.Figures, Figure.String), "\n\n") }
