package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
)

// writeRatios says how many times as fast nnlab is as each peer, and ends with the
// geometric means over the models.
func writeRatios(out io.Writer, results []result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\tnnlab ms\tpeer\tpeer ms\ttimes as fast")
	own := map[string]float64{}
	fastest := map[string]map[string]float64{"library": {}, "compiled": {}} // the lowest ratio of each model
	for _, r := range results {
		if r.Peer == "nnlab" {
			own[r.Workload] = r.Millis
			continue
		}
		ratio := r.Millis / own[r.Workload]
		fmt.Fprintf(table, "%s\t%.2f\t%s\t%.2f\t%.2f\n", r.Workload, own[r.Workload], r.Peer, r.Millis, ratio)
		if lowest, found := fastest[r.Kind][r.Workload]; r.Result != nil && (!found || ratio < lowest) {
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
