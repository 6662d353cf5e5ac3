package figure

import (
	"errors"
	"fmt"
	"strings"
)

// Panels is several figures shown as one, filled in row by row.
type Panels struct {
	Figures []Figure
	Columns int
}

// Row puts figures side by side.
func Row(figures ...Showable) Figure { return panels(len(figures), figures) }

// Stack puts figures one under another.
func Stack(figures ...Showable) Figure { return panels(1, figures) }

func panels(columns int, figures []Showable) Figure {
	p := Panels{Columns: columns}
	for _, f := range figures {
		p.Figures = append(p.Figures, f.Figure())
	}
	return New(p)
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

func (p Panels) describe() string  { return p.each(Figure.Description, ". ") }
func (p Panels) plainText() string { return p.each(Figure.String, "\n\n") }

func (p Panels) each(text func(Figure) string, separator string) string {
	texts := make([]string, len(p.Figures))
	for i, f := range p.Figures {
		texts[i] = text(f)
	}
	return strings.Join(texts, separator)
}
