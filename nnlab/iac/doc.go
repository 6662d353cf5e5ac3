// Package iac is McClelland's (1981) net of interactive activation and competition:
// a memory in which every unit has a name, and nothing is learned.
//
// Units that belong together excite each other, and the units of one pool inhibit
// each other. [FromTable] makes such a net of a table of individuals; [New],
// [Net.AddPool] and [Net.Link] make any other. [Net.Probe] gives some units outside
// input and lets activation spread. The equations are in rule.go.
package iac
