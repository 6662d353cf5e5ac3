// Package calm is CALM, the Categorizing And Learning Module of Murre, Phaf and
// Wolters (1992), which sorts patterns into categories without a teacher.
//
// A module has pairs of R (representation) and V (veto) nodes, which compete until
// one pair is left. Its A (arousal) node is active while they do, and drives the E
// (external) node, which breaks ties with noise and speeds up learning.
//
// [Module] makes a net of one module; [New], [Net.AddLayer] and [Net.Connect] make
// any other. [Net.Present] and [Net.Train] let it learn, and [Net.Test] does not.
//
// The equations follow Tijsseling's CALM-API and have not been compared with the
// paper. They are in rule.go.
package calm
