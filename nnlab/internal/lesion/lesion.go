// Package lesion chooses the weights that a lesion removes.
package lesion

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Lesion is one random draw of the weights of a matrix, and how far it has got.
type Lesion struct {
	Seed     int
	BothWays bool    // a weight goes together with the one that runs back
	Share    float64 // of the weights, removed so far
	order    *order  // follows from the seed
}

// Matrix is the size of a matrix of weights, at most 65,536 each way.
type Matrix struct {
	Receivers, Senders int
	Recurrent          bool // it joins a layer to itself, and so has no diagonal
}

// Link is the place of one weight.
type Link struct{ To, From uint16 }

// Extend takes the lesion on to a share of all weights, and calls remove with
// the weights that are added to it, some at a time.
func (l *Lesion) Extend(share float64, m Matrix, remove func([]Link)) {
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
	if first == last {
		return
	}
	if l.order == nil {
		l.order = newOrder(l.Seed, m)
	}
	if !l.BothWays {
		l.order.visit(first, last, remove)
		return
	}
	pairs, both := 0, make([]Link, 2)
	l.order.visit(0, 2*count, func(links []Link) {
		for _, link := range links {
			if link.To < link.From {
				if pairs++; pairs > first && pairs <= last {
					both[0], both[1] = link, Link{link.From, link.To}
					remove(both)
				}
			}
		}
	})
}
