// Package nnlab holds the shortcuts that a notebook cell calls: [Show] to look at
// anything, [Save] to write it to a file, [Keep] to carry a variable to the next
// cell, and functions that plot and that load.
//
// None of them returns an error. Misuse stops the cell with one sentence, by a
// panic with a *[Mistake]. The same calls work in a plain program, where Show
// prints text.
package nnlab
