// Package unit holds what the units of every model have in common.
package unit

// Flags says how a unit is held. Both flags survive a reset, and so does the
// value of a unit that has one.
type Flags uint8

const (
	// Clamped units keep their value and still send it.
	Clamped Flags = 1 << iota
	// Deactivated units are not updated and send 0. Their weights do not learn.
	Deactivated
)

// Free reports whether the unit is updated.
func (f Flags) Free() bool { return f == 0 }

// Live reports whether the unit sends and learns.
func (f Flags) Live() bool { return f&Deactivated == 0 }
