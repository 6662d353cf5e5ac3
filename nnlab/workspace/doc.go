// Package workspace is a bench on which to build a net by hand: insert layers,
// join them with tracts, set and clamp nodes, and give commands.
//
// A workspace has one paradigm, and is made by that paradigm's function, such as
// [NewHopfield] or [NewBackprop]. What they all can do is in [Workspace]; what
// is special to one, its parameters included, is in its own type. The rules are
// those of the model packages.
//
// The receiver always comes first. Sizes and places are written width before
// height and x before y, counted from 0 at the top left. A [Layer], [Tract] or
// [Node] is a handle: all that it changes lives in its workspace.
package workspace
