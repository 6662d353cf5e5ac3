// Package kohonen is Kohonen's self-organising map: a chain or sheet of units
// that compete for each input. The winner and its neighbours move their weights
// towards it, so that similar inputs come to lie close together on the map.
//
// Make [Data] from points, pictures or a table, and give it to [Train]. The [Run]
// that comes back shows the map in several ways and measures its errors. To take
// one step at a time, make a [Map] yourself.
//
// Units are counted from 0, row by row. The rule is in rule.go.
package kohonen
