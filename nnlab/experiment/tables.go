package experiment

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Table has a row for each trial, or for each point of a trial that used
// [Trial.At]: the parameters, the repeat, the seed and the measures.
func (r Results) Table() dataset.Table {
	rows := lists.Map(r.made().rows, func(row row) []any {
		cells := append(lists.Map(r.settings[row.setting], level.cell), row.repeat, row.seed)
		for m := range r.measures {
			cells = append(cells, row.tally(m).value())
		}
		return cells
	})
	header := slices.Concat(namesOf(r.parameters), []string{"repeat", "seed"}, r.measures)
	return dataset.FromRows(dataset.UniqueNames(header), rows).Named("Trials").Noted(r.notes()...)
}

// Summary has a row for each setting, with the mean and standard deviation of each measure.
func (r Results) Summary() dataset.Table {
	header, settings := namesOf(r.parameters), r.Settings()
	rows := lists.Map(settings, func(s Setting) []any { return lists.Map(s.levels, level.cell) })
	trials := make([]int, len(rows))
	for m, name := range r.measures {
		header = append(header, name, name+" sd")
		for i, s := range r.settingsOf(m) {
			rows[i] = append(rows[i], s.Mean, s.Spread)
			trials[i] = max(trials[i], s.Trials)
		}
	}
	for i := range rows {
		rows[i] = append(rows[i], trials[i])
	}
	return dataset.FromRows(dataset.UniqueNames(append(header, "trials")), rows).Named("Means").Noted(r.notes()...)
}

// Sheets is what a workbook of the results holds: the summary and the trials.
func (r Results) Sheets() []dataset.Table { return []dataset.Table{r.Summary(), r.Table()} }
