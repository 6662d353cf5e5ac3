package figure

// Text is a paragraph. It is never read as Markdown or HTML.
type Text struct {
	Body  string
	Fixed bool // in fixed-width type, with its spaces kept
}

// Say returns a figure of one paragraph.
func Say(text string) Figure { return Figure{Content: Text{Body: text}} }

func (t Text) check() error      { return nil }
func (t Text) describe() string  { return t.Body }
func (t Text) plainText() string { return t.Body }

// Verdict is what a check says of a student's answer.
type Verdict struct {
	Exercise string // such as "Exercise 3.5" or "2.2c"
	Outcome  Outcome
	Message  string // why it is right, or a hint
}

// Outcome is the result of a check, in the words that the student sees.
type Outcome string

// The outcomes.
const (
	Passed     Outcome = "correct"
	Failed     Outcome = "not right yet"
	Unanswered Outcome = "not answered yet"
)

// Figure makes a verdict [Showable].
func (v Verdict) Figure() Figure { return Figure{Content: v} }

func (v Verdict) String() string { return v.plainText() }

func (v Verdict) check() error     { return nil }
func (v Verdict) describe() string { return v.plainText() }
func (v Verdict) plainText() string {
	return join(" ", v.Exercise+": "+string(v.Outcome)+".", v.Message)
}
