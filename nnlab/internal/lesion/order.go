package lesion

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
)

// An order is a random order of the weights of a matrix, in far less memory than
// a list of them. It shuffles the matrix as one would a sliding puzzle: each row is
// turned round by a random amount, then each column, then each row again, and last
// the rows and the columns change places.
type order struct {
	// Both lists go round more than once, so that an index need not wrap.
	rows, columns []line
	height, width int
	recurrent     bool
}

// A line is a row or a column.
type line struct{ turn, turnAgain, place uint16 }

func newOrder(seed int, m Matrix) *order {
	stream, width := random.New(seed), m.Senders
	if m.Recurrent {
		width--
	}
	draw := func(count, length int) []line {
		lines := make([]line, count)
		for i := range lines {
			other := stream.IntN(i + 1)
			lines[i] = line{uint16(stream.IntN(length)), uint16(stream.IntN(length)), lines[other].place}
			lines[other].place = uint16(i)
		}
		return lines
	}
	return &order{slices.Repeat(draw(m.Receivers, width), 2), slices.Repeat(draw(width, m.Receivers), 3), m.Receivers, width, m.Recurrent}
}

// visit goes through the weights from position first up to last, some at a time.
func (o *order) visit(first, last int, some func([]Link)) {
	room := make([]Link, o.height)
	for first < last {
		links := room[:min(last-first, o.height-first%o.height)]
		o.shuffled(links, first%o.height, first/o.height)
		some(links)
		first += len(links)
	}
}

// shuffled finds where some places go that lie below each other.
func (o *order) shuffled(links []Link, top, column int) {
	rows, columns, leftOut, recurrent := o.rows[top:], o.columns[column:], uint16(o.width), o.recurrent
	for i := range links {
		across := int(rows[i].turn)
		row := &rows[i+int(columns[across].turn)]
		to, from := row.place, columns[across+int(row.turnAgain)].place
		if from == to && recurrent {
			from = leftOut // the diagonal stands for the column that was left out
		}
		links[i] = Link{to, from}
	}
}
