// Package cells reads a notebook's cells and makes a Go program of each.
//
// [Read] parts a cell into commands, declarations and statements. A [Session] remembers
// the declarations, joins a cell to those that it needs, has a [Machine] build and run
// that program, and puts any failure into a sentence with the student's own line.
//
// The package touches no file and no process, so it serves any kind of kernel.
package cells
