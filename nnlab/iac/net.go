package iac

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// Net is pools of named units, and the weights between those.
type Net struct {
	Params
	units   []string
	pools   []pool
	weights [][]float64 // a row for each receiver
}

// A pool is the units from first to just before end.
type pool struct {
	name       string
	first, end int
}

// MaxUnits is the size of the largest net.
const MaxUnits = 2048

// New returns a net without units. It needs no seed, since nothing in it is random.
func New() *Net { return &Net{Params: params.Defaults[Params]()} }

// FromTable returns a memory of a table's rows. Each column becomes a pool, with a unit for
// each different value. Each row gets a unit in the pool "instance", which is linked to its
// values and is named after the first of them: "_Ken". A value that several columns have
// is named after its column too: "smokes yes".
func FromTable(table dataset.Table) *Net {
	mistake.UnlessWithin("the number of rows", table.Len(), 1, MaxUnits/2)
	n, columns := New(), table.Names()
	values := lists.Map(columns, table.Texts)
	unitOf := unitNamer(columns, values)
	for j, column := range columns {
		var units []string
		for row := range table.Len() {
			if unit := unitOf(row, j); unit != "" && !slices.Contains(units, unit) {
				units = append(units, unit)
			}
		}
		if len(units) > 0 {
			n.AddPool(column, units...)
		}
	}
	instances := dataset.UniqueNames(lists.Map(values[0], func(name string) string { return "_" + name }))
	n.AddPool("instance", instances...)
	for row, instance := range instances {
		for j := range columns {
			if unit := unitOf(row, j); unit != "" {
				n.Link(instance, unit)
			}
		}
	}
	return n
}

// unitNamer returns a function that names the unit of a cell, or gives "" for an empty one.
func unitNamer(columns []string, values [][]string) func(row, column int) string {
	columnOf, shared := map[string]int{}, map[string]bool{}
	for j, texts := range values {
		for _, text := range texts {
			if other, seen := columnOf[text]; seen && other != j {
				shared[text] = true
			}
			columnOf[text] = j
		}
	}
	return func(row, j int) string {
		text := values[j][row]
		if text != "" && shared[text] {
			return columns[j] + " " + text
		}
		return text
	}
}

// AddPool adds units that are rivals: each has a weight of −1 from each of the others.
func (n *Net) AddPool(name string, units ...string) {
	if len(units) == 0 {
		mistake.Panicf("the pool %q has no units: name them after it, as in AddPool(\"gang\", \"Jets\", \"Sharks\")", name)
	} else if slices.ContainsFunc(n.made().pools, func(p pool) bool { return p.name == name }) {
		mistake.Panicf("the net has a pool %q already: choose another name, or make the net again", name)
	}
	all := slices.Concat(n.units, units)
	mistake.UnlessWithin("the number of units", len(all), 1, MaxUnits)
	first := len(n.units)
	for i, unit := range units {
		if strings.TrimSpace(unit) == "" || slices.Contains(all[:first+i], unit) {
			mistake.Panicf("each unit needs a name of its own, which %q is not", unit)
		}
	}
	for to, row := range n.weights {
		n.weights[to] = append(row, make([]float64, len(units))...)
	}
	for to := first; to < len(all); to++ {
		row := append(make([]float64, first), slices.Repeat([]float64{-1}, len(units))...)
		row[to] = 0
		n.weights = append(n.weights, row)
	}
	n.units = all
	n.pools = append(n.pools, pool{name, first, len(all)})
}

// Link lets two units excite each other, with a weight of 1 both ways.
func (n *Net) Link(a, b string) {
	n.SetWeight(a, b, 1)
	n.SetWeight(b, a, 1)
}

// Cut takes away the weights between two units, both ways.
func (n *Net) Cut(a, b string) {
	if n.Weight(a, b) == 0 && n.Weight(b, a) == 0 {
		var linked []string
		for from, w := range n.weights[n.unit(a)] {
			if w > 0 {
				linked = append(linked, n.units[from])
			}
		}
		mistake.Panicf("there is no link between %q and %q to cut: %q is linked to %q", a, b, a, linked)
	}
	n.SetWeight(a, b, 0)
	n.SetWeight(b, a, 0)
}

// Weight returns the weight to one unit from another.
func (n *Net) Weight(to, from string) float64 { return n.made().weights[n.unit(to)][n.unit(from)] }

// SetWeight sets one weight, receiver first.
func (n *Net) SetWeight(to, from string, weight float64) {
	mistake.UnlessWithin("the weight", weight, -100, 100)
	n.made().weights[n.unit(to)][n.unit(from)] = weight
}

// Weights returns a copy of the weights, with a row for each receiver, in the order of [Net.Units].
func (n *Net) Weights() matrix.Matrix { return lists.Map(n.made().weights, slices.Clone) }

// Units lists the names of the units, pool after pool.
func (n *Net) Units() []string { return slices.Clone(n.made().units) }

// Copy returns a net that is the same now and goes its own way.
func (n *Net) Copy() *Net {
	return &Net{n.made().Params, n.Units(), slices.Clone(n.pools), n.Weights()}
}

func (n *Net) unit(name string) int { return mistake.Must(words.Find("unit", name, n.made().units)) }

func (n *Net) made() *Net {
	if n == nil {
		mistake.Panicf("the net has not been made yet")
	}
	return n
}
