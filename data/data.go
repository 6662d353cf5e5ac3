// Package data carries the course's four tables. SOURCES.md gives the origin
// and the terms of each; they are not under nnlab's own licence.
package data

import (
	"embed"
	"fmt"
)

// Files holds each table as NAME_SOURCE.csv, what its columns mean in
// columns.csv, and the terms that must travel with them.
//
//go:embed *.csv SOURCES.md GPL-2.0.txt
var Files embed.FS

// Set is one of the tables.
type Set struct{ Name, File, About string }

// Unlicensed is the file that may not be passed on without its authors' consent.
const Unlicensed = "twins_iq_brain.csv"

// Read returns the table's file. A student edition may lack the [Unlicensed] one.
func (s Set) Read() ([]byte, error) {
	content, err := Files.ReadFile(s.File)
	if err != nil {
		return nil, fmt.Errorf("the data set %q is not in this edition of the course, because it has no licence: choose another, or ask your teacher", s.Name)
	}
	return content, nil
}

// Sets lists the tables.
var Sets = []Set{
	{"dementia", "dementia_paquid.csv", "500 people of 65 and over from the French PAQUID study, at their first visit."},
	{"wages", "wages_cps1985.csv", "534 workers from the US Current Population Survey of May 1985."},
	{"twins", Unlicensed, "Brain size and IQ in 10 pairs of identical twins."},
	{"votes", "votes_nl_1998.csv", "Votes in each of 548 municipalities at the Dutch general election of 6 May 1998."},
}
