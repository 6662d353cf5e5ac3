package classics

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

var relations = []string{"ISA", "is", "can", "has"}

// A concept has facts of its own, and inherits those of its parent.
type concept struct{ name, parent, is, can, has string }

var concepts = []concept{
	{name: "living thing", is: "living", can: "grow"},
	{name: "plant", parent: "living thing", has: "roots"},
	{name: "animal", parent: "living thing", can: "move", has: "skin"},
	{name: "tree", parent: "plant", is: "big", has: "bark branches"},
	{name: "flower", parent: "plant", is: "pretty", has: "leaves petals"},
	{name: "bird", parent: "animal", can: "fly", has: "wings feathers"},
	{name: "fish", parent: "animal", can: "swim", has: "gills scales"},
	{name: "pine", parent: "tree", is: "green"},
	{name: "oak", parent: "tree", has: "leaves"},
	{name: "rose", parent: "flower", is: "red"},
	{name: "daisy", parent: "flower", is: "yellow"},
	{name: "robin", parent: "bird", is: "red"},
	{name: "canary", parent: "bird", is: "yellow", can: "sing"},
	{name: "sunfish", parent: "fish", is: "yellow"},
	{name: "salmon", parent: "fish", is: "red"},
}

// answers lists what is true of a concept under a relation, the most general first.
func answers(name, relation string) []string {
	at := slices.IndexFunc(concepts, func(c concept) bool { return c.name == name })
	if at < 0 {
		return nil
	}
	c := concepts[at]
	own := map[string][]string{"ISA": {c.name}, "is": strings.Fields(c.is), "can": strings.Fields(c.can), "has": strings.Fields(c.has)}
	return append(answers(c.parent, relation), own[relation]...)
}

// LivingThings is the 32 questions of Rumelhart's semantic net: 8 items by 4 relations, with
// their answers in words. Its other columns are marked, so Marked gives the task: 8 inputs for
// the item, then 4 for the relation, and an output for each of the 36 answers.
func LivingThings() dataset.Table {
	var items, asked, outputs []string
	var truths [][]string
	leaves := lists.Map(concepts[len(concepts)-8:], func(c concept) string { return c.name })
	for _, item := range leaves {
		for _, relation := range relations {
			items, asked, truths = append(items, item), append(asked, relation), append(truths, answers(item, relation))
		}
	}
	for _, relation := range relations {
		for _, c := range concepts {
			outputs = append(outputs, lists.Filter(answers(c.name, relation), func(answer string) bool { return !slices.Contains(outputs, answer) })...)
		}
	}
	columns := []dataset.Column{dataset.Texts("item", items), dataset.Texts("relation", asked),
		dataset.Texts("answer", lists.Map(truths, func(truth []string) string { return strings.Join(truth, ", ") }))}
	add := func(name string, mark dataset.Mark, isOn func(row int) bool) {
		column := dataset.Numbers(name, lists.Make(len(items), func(row int) int {
			if isOn(row) {
				return 1
			}
			return 0
		}))
		column.Mark = mark
		columns = append(columns, column)
	}
	for _, item := range leaves {
		add("item_"+item, dataset.Input, func(row int) bool { return items[row] == item })
	}
	for _, relation := range relations {
		add("relation_"+relation, dataset.Input, func(row int) bool { return asked[row] == relation })
	}
	for _, answer := range outputs {
		add(answer, dataset.Output, func(row int) bool { return slices.Contains(truths[row], answer) })
	}
	return dataset.New(columns...).Named("Living things")
}
