package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
)

// writeRatios says how many times as fast nnlab is as each peer, and ends with the
// geometric means over the models, which leave out the studies.
func writeRatios(out io.Writer, results []result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\tnnlab ms\tpeer\tpeer ms\ttimes as fast\tcell unchanged: nnlab ms\ttimes as fast")
	own := map[string]result{}
	fastest := map[string]map[string]float64{"library": {}, "compiled": {}} // the lowest ratio of each model
	for _, r := range results {
		if r.Peer == "nnlab" {
			own[r.Workload] = r
			continue
		}
		ours := own[r.Workload]
		ratio := r.Millis / ours.Millis
		fmt.Fprintf(table, "%s\t%.2f\t%s\t%.2f\t%.2f\t", r.Workload, ours.Millis, r.Peer, r.Millis, ratio)
		if ours.Unchanged > 0 {
			theirs := cmp.Or(r.Unchanged, r.Millis) // to Python an edit makes no difference
			fmt.Fprintf(table, "%.2f\t%.2f", ours.Unchanged, theirs/ours.Unchanged)
		}
		fmt.Fprintln(table)
		isModel := r.Result != nil && !strings.HasPrefix(r.Workload, "study-")
		if lowest, found := fastest[r.Kind][r.Workload]; isModel && (!found || ratio < lowest) {
			fastest[r.Kind][r.Workload] = ratio
		}
	}
	for _, kind := range []string{"library", "compiled"} {
		if ratios := slices.Collect(maps.Values(fastest[kind])); len(ratios) > 0 {
			fmt.Fprintf(table, "geometric mean of %d\t\tfastest %s\t\t%.2f\n", len(ratios), kind, stat.GeometricMean(ratios, nil))
		}
	}
	return table.Flush()
}
