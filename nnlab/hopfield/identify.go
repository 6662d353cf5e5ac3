package hopfield

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Kind is what a state is to a net.
type Kind string

// The kinds of state. Unrelated is for a net that has stored nothing.
const (
	Stored    Kind = "stored"
	Inverse   Kind = "inverse"
	Mixture   Kind = "mixture"
	Near      Kind = "near"
	Unrelated Kind = "unrelated"
)

// Identity names a state by the patterns that a net has stored.
type Identity struct {
	Kind     Kind
	Parts    []Part // the pattern that it is or is nearest to, or those that it mixes
	Distance int    // units away from that pattern, if Near
}

// Part is a stored pattern or its inverse.
type Part struct {
	Name    string
	Inverse bool
}

// Identify names a state: a stored pattern, the inverse of one, the majority
// vote of three or five, or else near which one it is.
func (n *Net) Identify(state pattern.Pattern) Identity {
	n.check("state", &state)
	return identify(state, n.memories)
}

type candidate struct {
	Part
	pattern  pattern.Pattern
	distance int
}

func (c candidate) inverted() candidate {
	return candidate{Part{c.Name, !c.Inverse}, c.pattern.Inverse(), c.pattern.Len() - c.distance}
}

func identify(state pattern.Pattern, memories []Memory) Identity {
	var candidates []candidate
	for i, name := range namesOf(memories) {
		if m := memories[i]; m.Times > 0 {
			c := candidate{Part{Name: name}, m.Pattern, pattern.Hamming(state, m.Pattern)}
			if 2*c.distance > state.Len() {
				c = c.inverted()
			}
			candidates = append(candidates, c)
		}
	}
	if len(candidates) == 0 {
		return Identity{Kind: Unrelated}
	}
	// At one distance a stored pattern goes before an inverse.
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.distance-b.distance, oneIf(a.Inverse)-oneIf(b.Inverse))
	})
	nearest := candidates[0]
	switch {
	case nearest.distance == 0 && nearest.Inverse:
		return Identity{Kind: Inverse, Parts: []Part{nearest.Part}}
	case nearest.distance == 0:
		return Identity{Kind: Stored, Parts: []Part{nearest.Part}}
	}
	const searched = 10
	for _, size := range []int{3, 5} {
		if parts := findMixture(state, nil, candidates[:min(searched, len(candidates))], size); parts != nil {
			slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Name, b.Name) })
			return Identity{Kind: Mixture, Parts: parts}
		}
	}
	return Identity{Kind: Near, Parts: []Part{nearest.Part}, Distance: nearest.distance}
}

// findMixture extends chosen, with patterns from rest or their inverses, to a
// number of patterns whose majority is the state.
func findMixture(state pattern.Pattern, chosen, rest []candidate, size int) []Part {
	if outvoted(state, chosen, size/2) {
		return nil
	}
	if len(chosen) == size {
		return lists.Map(chosen, func(c candidate) Part { return c.Part })
	}
	for i, c := range rest {
		for _, next := range []candidate{c, c.inverted()} {
			if parts := findMixture(state, append(chosen, next), rest[i+1:], size); parts != nil {
				return parts
			}
		}
	}
	return nil
}

// outvoted reports whether, at some unit, more than allowed voters differ from the state.
func outvoted(state pattern.Pattern, voters []candidate, allowed int) bool {
	for i, word := range state.Words() {
		var moreThan [3]uint64 // the units at which more than 0, 1 and 2 voters differ
		for _, voter := range voters {
			differs := voter.pattern.Words()[i] ^ word
			moreThan = [3]uint64{moreThan[0] | differs, moreThan[1] | moreThan[0]&differs, moreThan[2] | moreThan[1]&differs}
		}
		if moreThan[allowed] != 0 {
			return true
		}
	}
	return false
}

func namesOf(memories []Memory) []string {
	return pattern.Names(lists.Map(memories, func(m Memory) pattern.Pattern { return m.Pattern }))
}

func (p Part) String() string {
	if p.Inverse {
		return fmt.Sprintf("the inverse of “%s”", p.Name)
	}
	return "“" + p.Name + "”"
}

// String names the state in words.
func (id Identity) String() string {
	switch id.Kind {
	case Stored:
		return "the stored pattern " + id.Parts[0].String()
	case Inverse:
		return id.Parts[0].String()
	case Mixture:
		names := lists.Map(id.Parts, Part.String)
		return fmt.Sprintf("a mixture of %s and %s", strings.Join(names[:len(names)-1], ", "), names[len(names)-1])
	case Near:
		return fmt.Sprintf("nearest to %v, %s away", id.Parts[0], words.Count(id.Distance, "unit"))
	}
	return "unrelated to any stored pattern"
}

// brief names the state under its picture.
func (id Identity) brief() string {
	names := lists.Map(id.Parts, func(p Part) string {
		if p.Inverse {
			return "inverse " + p.Name
		}
		return p.Name
	})
	switch id.Kind {
	case Mixture:
		return "mix of " + strings.Join(names, ", ")
	case Near:
		return fmt.Sprintf("near %s (%d off)", names[0], id.Distance)
	}
	return strings.Join(names, "")
}
