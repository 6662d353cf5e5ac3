package dataset

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Select keeps these columns, in this order.
func (t Table) Select(names ...string) Table { return t.holding(lists.Map(names, t.column)) }

// Without leaves these columns out.
func (t Table) Without(names ...string) Table {
	unwanted := t.Select(names...).Names()
	return t.holding(slices.DeleteFunc(t.Columns(), func(c Column) bool { return slices.Contains(unwanted, c.Name) }))
}

// With adds columns at the right. One whose name is taken replaces the old one.
func (t Table) With(columns ...Column) Table {
	all := t.Columns()
	for _, c := range columns {
		if c.Len() != t.Len() {
			mistake.Panicf("the column %q has %d values but the table has %d rows", c.Name, c.Len(), t.Len())
		}
		if j := slices.Index(namesOf(all), c.Name); j >= 0 {
			all[j] = c
		} else {
			all = append(all, c)
		}
	}
	return t.holding(all)
}

// Derive adds a column whose value in each row is computed from that row. A
// result that is not an ordinary number, as after dividing by 0, is missing.
func (t Table) Derive(name string, value func(Row) float64) Table {
	return t.With(t.computed(name, func(row int) float64 { return value(Row{&t, row}) }))
}

// Shares adds, for each of parts, that column divided by total. The share of
// "pvda" is called "pvda_share".
func (t Table) Shares(total string, parts ...string) Table {
	if len(parts) == 0 {
		mistake.Panicf("Shares needs the columns to divide by %q, after that name", total)
	}
	whole := t.numeric(total)
	return t.With(lists.Map(parts, func(name string) Column {
		part := t.numeric(name)
		share := t.computed(part.Name+"_share", func(row int) float64 { return part.Number(row) / whole.Number(row) })
		share.Meaning = part.Name + " divided by " + whole.Name
		return share
	})...)
}

// maxLabels keeps a column of names or measurements from becoming a vast table.
const maxLabels = 100

// OneHot adds a column for each different value in a column of labels, with 1
// for the cases that have that label and 0 for the others. The label 2 of
// "sector" gives "sector_2"; choose them all with "sector_*".
func (t Table) OneHot(name string) Table {
	c := t.column(name)
	firsts := c.distinct()
	if len(firsts) > maxLabels {
		mistake.Panicf("the column %q has %d different values, but OneHot is for labels, at most %d", c.Name, len(firsts), maxLabels)
	}
	slices.SortFunc(firsts, c.compare)
	labels := t.Texts(name)
	return t.With(lists.Map(firsts, func(first int) Column {
		hot := t.computed(c.Name+"_"+labels[first], func(row int) float64 {
			switch labels[row] {
			case "":
				return math.NaN()
			case labels[first]:
				return 1
			}
			return 0
		})
		hot.Meaning = "1 if " + c.Name + " is " + labels[first] + ", else 0"
		return hot
	})...)
}

// distinct returns the first row of each different value.
func (c Column) distinct() (firsts []int) {
	seen := map[any]bool{nil: true}
	for row := range c.Len() {
		if cell := c.Cell(row); !seen[cell] {
			seen[cell] = true
			firsts = append(firsts, row)
		}
	}
	return firsts
}

func (t Table) computed(name string, value func(row int) float64) Column {
	return Numbers(name, lists.Make(t.Len(), func(row int) float64 {
		if v := value(row); !math.IsInf(v, 0) {
			return v
		}
		return math.NaN()
	}))
}
