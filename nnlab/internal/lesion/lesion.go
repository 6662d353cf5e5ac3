// Package lesion chooses the weights that a lesion removes.
package lesion

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Lesion is one random draw of the weights of a matrix, and how far it has got.
type Lesion struct {
	Seed     int     `json:"Seed"`
	BothWays bool    `json:"BothWays"` // a weight goes together with the one that runs back
	Share    float64 `json:"Share"`    // of the weights, removed so far
}

// Matrix is the size of a matrix of weights, at most 65,536 each way.
type Matrix struct {
	Receivers, Senders int
	Recurrent          bool // it joins a layer to itself, and so has no diagonal
}

// Links is the places of some weights: weight i goes to To[i] from From[i].
type Links struct{ To, From []uint16 }

// Extend takes the lesion on to a share of all weights, and calls remove with
// the weights that are added to it, some at a time.
func (l *Lesion) Extend(share float64, m Matrix, remove func(Links)) {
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
	if !l.BothWays {
		orderOf(l.Seed, m).visit(first, last, remove)
		return
	}
	pairs := 0
	orderOf(l.Seed, m).visit(0, 2*count, func(links Links) {
		below := Links{links.To[:0], links.From[:0]}
		for i, to := range links.To {
			from := links.From[i]
			if to > from {
				continue
			}
			pairs++
			if pairs > first && pairs <= last {
				below.To, below.From = append(below.To, to), append(below.From, from)
			}
		}
		remove(below)
		remove(Links{below.From, below.To})
	})
}
