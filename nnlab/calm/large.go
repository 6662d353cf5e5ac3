package calm

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// CALM's constants suit a few R nodes and about two active inputs. Many R nodes
// swing together for ever, and many inputs outweigh any veto. This file is nnlab's
// own remedy, which a net uses only if it has [Net.Finalists].

// From these sizes on, a module is large.
const (
	manyPairs   = 10
	manySenders = 25
)

// senders counts the nodes that send to a module, and adds up what they send.
func (n *Net) senders(module *Layer) (count int, activity float64) {
	for _, t := range n.tracts {
		if n.layers[t.to] == module {
			for _, a := range n.layers[t.from].sent {
				count++
				activity += a
			}
		}
	}
	return count, activity
}

func (n *Net) isLarge(l *Layer) bool {
	if n.Finalists == 0 || !l.module {
		return false
	}
	senders, _ := n.senders(l)
	return l.Len() >= manyPairs || senders >= manySenders
}

// scaleInput gives a module as much input as two active senders would.
func (n *Net) scaleInput(l *Layer) {
	_, activity := n.senders(l)
	for i := range l.input {
		l.input[i] *= 2 / max(1, activity)
	}
}

// keepFinalists inhibits all R nodes but the few with the most input; of equals, the
// first. A node that is clearly behind the leader is no finalist, or a large module's
// many unused nodes would keep taking familiar patterns over.
func (n *Net) keepFinalists(l *Layer) {
	const clearly = 0.995
	free := lists.Filter(lists.Below[int](l.Len()), func(i int) bool { return l.flags[i].Free() })
	slices.SortStableFunc(free, func(i, j int) int { return cmp.Compare(l.input[j], l.input[i]) })
	for rank, i := range free {
		if rank >= n.Finalists || l.input[i] < clearly*l.input[free[0]] {
			l.input[i] = -1
		}
	}
}
