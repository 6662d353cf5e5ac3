// Package data carries the course's four tables. SOURCES.md gives the origin
// and the terms of each; they are not under nnlab's own licence.
package data

import "embed"

// Files holds each table as NAME_SOURCE.csv, what its columns mean in
// columns.csv, and the terms that must travel with them.
//
//go:embed *.csv SOURCES.md GPL-2.0.txt
var Files embed.FS

// Set is one of the tables.
type Set struct{ Name, File, About string }

// Sets lists the tables.
var Sets = []Set{
	{"dementia", "dementia_paquid.csv", "500 people of 65 and over from the French PAQUID study, at their first visit."},
	{"wages", "wages_cps1985.csv", "534 workers from the US Current Population Survey of May 1985."},
	{"twins", "twins_iq_brain.csv", "Brain size and IQ in 10 pairs of identical twins."},
	{"votes", "votes_nl_1998.csv", "Votes in each of 548 municipalities at the Dutch general election of 6 May 1998."},
}
