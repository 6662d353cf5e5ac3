package figure

// Section is a piece of a report: a heading, figures, or both.
type Section struct {
	Heading string
	Figures []Figure
}
