package tracelink

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a sheet of units that are on or off, under one inhibition.
type Layer struct {
	Params LayerParams

	name       string
	rows       int
	on         []bool
	flags      []unit.Flags
	inhibition inhibition
	input      []float64

	// These follow from on and flags, and are listed again before each run.
	active  []int32 // the live units that are on, in order
	clamped []int32 // those of them that are clamped
	free    int
}

// Name is the name that the layer was given.
func (l *Layer) Name() string { return l.name }

// Len is the number of units.
func (l *Layer) Len() int { return len(l.on) }

func (l *Layer) index(i int) int {
	mistake.UnlessIndex("unit", i, l.Len())
	return i
}

// IsOn reports whether a unit is on.
func (l *Layer) IsOn(i int) bool { return l.on[l.index(i)] }

// Set turns a unit on or off.
func (l *Layer) Set(i int, on bool) { l.on[l.index(i)] = on }

// SetFlags clamps, deactivates or frees a unit.
func (l *Layer) SetFlags(i int, flags unit.Flags) { l.flags[l.index(i)] = flags }

// Pattern returns the units that are on.
func (l *Layer) Pattern() pattern.Pattern { return l.shaped(func(i int) bool { return l.on[i] }) }

func (l *Layer) shaped(on func(int) bool) pattern.Pattern {
	return pattern.From(l.rows, l.Len()/l.rows, on)
}

// Lesion deactivates the whole layer: its units send nothing and do not learn.
func (l *Layer) Lesion() {
	for i, flags := range l.flags {
		l.SetFlags(i, flags|unit.Deactivated)
	}
}

// Heal undoes [Layer.Lesion].
func (l *Layer) Heal() {
	for i, flags := range l.flags {
		l.SetFlags(i, flags&^unit.Deactivated)
	}
}

// Reset turns the free units off, and puts the inhibition back to its start.
func (l *Layer) Reset() {
	for i, flags := range l.flags {
		l.on[i] = l.on[i] && !flags.Free()
	}
	l.inhibition = startingInhibition(l.Params.Active)
}

// impose resets the layer and turns these units on, if they are free.
func (l *Layer) impose(units []int32) {
	l.Reset()
	for _, i := range units {
		l.on[i] = l.on[i] || l.flags[i].Free()
	}
	l.relist()
}

// relist works out active, clamped and free from the units.
func (l *Layer) relist() {
	l.active, l.clamped = l.active[:0], l.clamped[:0]
	l.free = 0
	for i, flags := range l.flags {
		if flags.Free() {
			l.free++
		}
		if l.on[i] && flags.Live() {
			l.active = append(l.active, int32(i))
			if !flags.Free() {
				l.clamped = append(l.clamped, int32(i))
			}
		}
	}
}

// update gives the free units their new states, from the input that the tracts have sent.
func (l *Layer) update(n *Net) {
	if l.free > 0 {
		for _, i := range l.active {
			l.on[i] = false
		}
		l.active = l.inhibition.fire(l.active[:0], l.input, l.Params.Temperature, &n.stream)
		if l.free < l.Len() {
			l.active = append(slices.DeleteFunc(l.active, func(i int32) bool { return !l.flags[i].Free() }), l.clamped...)
			slices.Sort(l.active)
		}
		for _, i := range l.active {
			l.on[i] = true
		}
		clear(l.input)
	}
	l.inhibition.steer(len(l.active), l.Params.Active)
}
