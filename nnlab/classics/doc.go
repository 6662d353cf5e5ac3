// Package classics holds the materials of some classic simulations: the tables and
// streams that their nets learned, and the results of people to set beside them.
// docs/models/classics.md says what is sourced, what is recalled and what was chosen.
package classics
