// Package lesion chooses the weights that a lesion removes.
package lesion

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Lesion is one random draw of the weights of a matrix, and how far it has got.
type Lesion struct {
	Seed     int
	BothWays bool    // a weight goes together with the one that runs back
	Share    float64 // of the weights, removed so far
}

// Matrix is the size of a matrix of weights.
type Matrix struct {
	Receivers, Senders int
	Recurrent          bool // it joins a layer to itself, and so has no diagonal
}

// Extend takes the lesion on to a share of all weights, and calls remove for
// each weight that is added to it.
func (l *Lesion) Extend(share float64, m Matrix, remove func(to, from int)) {
	mistake.UnlessRate("the share of weights to lesion", share)
	if share < l.Share {
		mistake.Panicf("a share of %v of the weights is gone already, so a lesion of %v cannot follow: start again from an intact net", l.Share, share)
	}
	if l.BothWays && !m.Recurrent {
		mistake.Panicf("only the weights within one layer can be lesioned both ways")
	}
	count := m.Receivers * m.Senders
	if m.Recurrent {
		count -= m.Receivers
	}
	if l.BothWays {
		count /= 2
	}
	upTo := func(share float64) int { return int(math.Round(share*float64(count) + 1e-9)) }
	first, last := upTo(l.Share), upTo(share)
	l.Share = share
	stream := random.New(l.Seed)
	order := stream.Order(max(count, 1))
	for k := first; k < last; k++ {
		// Counting senders round from the receiver reaches the diagonal last,
		// and in the first half meets each pair once.
		link, n := uint32(order.At(k)), uint32(m.Receivers)
		to, from := int(link%n), int(link/n)
		if m.Recurrent {
			if from += to + 1; from >= m.Senders {
				from -= m.Senders
			}
		}
		remove(to, from)
		if l.BothWays {
			remove(from, to)
		}
	}
}
