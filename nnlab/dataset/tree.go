package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Linkage says how far apart two clusters are.
type Linkage string

// The linkages.
const (
	Ward    Linkage = "Ward's method"   // by how much joining them adds to the squared distances within clusters
	Average Linkage = "average linkage" // the mean distance between their members
)

// toJoined is the distance from cluster k to the join of clusters a and b, from the
// three distances between them and their sizes (Lance and Williams's formula).
func (l Linkage) toJoined(ka, kb, ab, k, a, b float64) float64 {
	if l == Average {
		return (a*ka + b*kb) / (a + b)
	}
	return math.Sqrt(max(0, (k+a)*ka*ka+(k+b)*kb*kb-k*ab*ab) / (k + a + b))
}

// Tree is a hierarchical clustering: the two nearest clusters were joined, again and
// again, until one was left.
type Tree struct {
	names    []string
	branches []branch // the single rows, and then each join
	note     string
}

type branch struct {
	rows   []int // in the order of the figure
	parts  []int // the two branches that it joins, unless it is a single row
	height float64
}

// Tree clusters the rows by Ward's method, on their [Table.Distances].
func (t Table) Tree(columns ...string) Tree { return t.Distances(columns...).Tree(Ward) }

// Tree clusters the rows by a linkage.
func (d Distances) Tree(linkage Linkage) Tree {
	if linkage != Ward && linkage != Average {
		mistake.Panicf("there is no linkage %q: choose dataset.Ward or dataset.Average", linkage)
	} else if len(d.Names) < 2 {
		mistake.Panicf("a tree needs at least 2 rows, not %d", len(d.Names))
	}
	t := Tree{names: d.Names, note: fmt.Sprintf("Clustered by %s. %s", linkage, d.note)}
	t.branches = lists.Make(len(d.Names), func(row int) branch { return branch{rows: []int{row}} })
	// A cluster goes by its first row, under which its distances and its branch are kept.
	clusters, branchOf, apart := lists.Below[int](len(d.Names)), lists.Below[int](len(d.Names)), lists.Map(d.D, slices.Clone)
	rows := func(cluster int) []int { return t.branches[branchOf[cluster]].rows }
	size := func(cluster int) float64 { return float64(len(rows(cluster))) }
	for len(clusters) > 1 {
		a, b := nearestPair(clusters, apart)
		height := apart[a][b]
		clusters = slices.DeleteFunc(clusters, func(k int) bool { return k == b })
		for _, k := range clusters {
			if k != a {
				apart[k][a] = linkage.toJoined(apart[k][a], apart[k][b], height, size(k), size(a), size(b))
				apart[a][k] = apart[k][a]
			}
		}
		t.branches = append(t.branches, branch{slices.Concat(rows(a), rows(b)), []int{branchOf[a], branchOf[b]}, height})
		branchOf[a] = len(t.branches) - 1
	}
	return t
}

func nearestPair(clusters []int, apart [][]float64) (a, b int) {
	a, b = clusters[0], clusters[1]
	least := apart[a][b]
	for at, i := range clusters {
		for _, j := range clusters[at+1:] {
			if apart[i][j] < least {
				a, b, least = i, j, apart[i][j]
			}
		}
	}
	return a, b
}

func (t Tree) root() branch {
	if len(t.branches) == 0 {
		mistake.Panicf("the tree has not been made yet")
	}
	return t.branches[len(t.branches)-1]
}

func (t Tree) namesOn(b branch) []string {
	return lists.Map(b.rows, func(row int) string { return t.names[row] })
}

// HasBranch reports whether these rows, and no others, form one branch.
func (t Tree) HasBranch(names ...string) bool {
	t.root()
	wanted := slices.Compact(slices.Sorted(slices.Values(lists.Map(names, func(name string) int { return findRow(name, t.names) }))))
	return slices.ContainsFunc(t.branches, func(b branch) bool { return slices.Equal(slices.Sorted(slices.Values(b.rows)), wanted) })
}

// Table lists the joins in the order in which they were made.
func (t Tree) Table() Table {
	t.root()
	part := func(b branch, i int) string { return strings.Join(t.namesOn(t.branches[b.parts[i]]), ", ") }
	return FromRows([]string{"distance", "joins", "with"}, lists.Map(t.branches[len(t.names):], func(b branch) []any {
		return []any{b.height, part(b, 0), part(b, 1)}
	}))
}

// Figure draws the tree on its side. Rows that are alike join far to the left.
func (t Tree) Figure() figure.Figure {
	const rowHeight, margins = 17, 90
	root, places := t.root(), make([]float64, len(t.branches))
	for place, row := range root.rows {
		places[row] = float64(place)
	}
	lines := figure.Series{Style: figure.StyleSegments}
	for i := len(t.names); i < len(t.branches); i++ {
		height, a, b := t.branches[i].height, t.branches[i].parts[0], t.branches[i].parts[1]
		places[i] = (places[a] + places[b]) / 2
		lines.X = append(lines.X, t.branches[a].height, height, height, height, height, t.branches[b].height)
		lines.Y = append(lines.Y, places[a], places[a], places[a], places[b], places[b], places[b])
	}
	chart := figure.Chart{X: figure.Axis{Label: "distance", Max: 1.04 * root.height}, Y: figure.Axis{Names: t.namesOn(root), Reversed: true}, Series: []figure.Series{lines}}
	return figure.New(chart).Size(520, min(max(260, margins+rowHeight*float64(len(t.names))), figure.MaxSize)).
		Caption(t.note).Alt("A cluster tree: " + t.nested(root))
}

// nested writes a branch with brackets round each join.
func (t Tree) nested(b branch) string {
	if b.parts == nil {
		return t.names[b.rows[0]]
	}
	return "(" + t.nested(t.branches[b.parts[0]]) + ", " + t.nested(t.branches[b.parts[1]]) + ")"
}

func (t Tree) String() string { return t.nested(t.root()) }
