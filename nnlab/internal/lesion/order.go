package lesion

import (
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// An order is a random order of the weights of a matrix that takes no memory. It
// shuffles the matrix as one would a sliding puzzle: each row is turned round by a
// random amount, then each column, and so on for five rounds.
type order struct {
	stream        random.Stream
	height, width int
	recurrent     bool
}

func orderOf(seed int, m Matrix) order {
	o := order{random.New(seed), m.Receivers, m.Senders, m.Recurrent}
	if m.Recurrent {
		o.width--
	}
	return o
}

const linksAtATime = 1024

type room struct{ to, from, turns [linksAtATime]uint16 }

var spareRooms = sync.Pool{New: func() any { return new(room) }}

// visit goes through the weights from position first up to last, some at a time.
func (o order) visit(first, last int, some func(Links)) {
	r := spareRooms.Get().(*room)
	defer spareRooms.Put(r)
	var keys [5]uint16
	for round := range keys {
		keys[round] = uint16(o.stream.Uint64())
	}
	// Five rounds leave neighbours in a thin matrix together, so there its lines also change places.
	var rowPlaces, columnPlaces []int
	if short := min(o.height, o.width); short*short < 16*max(o.height, o.width) {
		rowPlaces, columnPlaces = o.stream.Perm(o.height), o.stream.Perm(o.width)
	}
	for ; first < last; first += linksAtATime {
		count := min(last-first, linksAtATime)
		to, from, turns := r.to[:vec.Padded(count)], r.from[:vec.Padded(count)], r.turns[:vec.Padded(count)]
		o.unshuffled(to[:count], from[:count], first)
		lines, places, length := to, from, o.width
		for _, key := range keys {
			vec.Hash(turns, lines, key, length)
			vec.Advance(places, turns, length)
			lines, places, length = places, lines, o.width+o.height-length
		}
		for i := 0; i < count && rowPlaces != nil; i++ {
			to[i], from[i] = uint16(rowPlaces[to[i]]), uint16(columnPlaces[from[i]])
		}
		if o.recurrent {
			vec.Advance(from, to, o.height) // columns count from just past the diagonal
		}
		some(Links{to[:count], from[:count]})
	}
}

// unshuffled lists the places from position first on, column by column.
func (o order) unshuffled(to, from []uint16, first int) {
	for row, column := first%o.height, first/o.height; len(to) > 0; row, column = 0, column+1 {
		count := copy(to, counting()[row:o.height])
		for i := range from[:count] {
			from[i] = uint16(column)
		}
		to, from = to[count:], from[count:]
	}
}

var counting = sync.OnceValue(func() []uint16 { return lists.Below[uint16](1 << 16) })
