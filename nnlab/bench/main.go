// Bench times nnlab beside the alternatives, and prints a line of JSON for each
// workload and peer. Only ratios from one run on an idle machine mean anything.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// A workload is one job, done by one peer.
type workload struct {
	name, peer string
	measure    func(context.Context) (result, error)
}

type result struct {
	Workload  string   `json:"workload"`
	Peer      string   `json:"peer"`
	Kind      string   `json:"kind"`
	Millis    float64  `json:"ms"`
	First     float64  `json:"first_ms"`
	Unchanged float64  `json:"unchanged_ms,omitempty"` // of a cell that is run again as it is
	Result    *float64 `json:"result,omitempty"`
	Checks    float64  `json:"checks,omitempty"` // that a student passed, on average
	Bytes     int      `json:"bytes,omitempty"`
}

type options struct {
	Only  []string `placeholder:"NAME" help:"Time only these workloads. A name may be cut short at a hyphen, as in hopfield or cell."`
	Seed  uint32   `default:"1" help:"Seed the models with this number."`
	Scale float64  `default:"1" help:"Multiply the size of the models by this number."`
	Peers bool     `help:"Time the Python peers too, and end with the ratios. The first time, micromamba installs them."`
}

// names reports whether --only asks for a workload whose name starts so.
func (o options) names(prefix string) bool {
	return slices.ContainsFunc(o.Only, func(name string) bool { return strings.HasPrefix(name, prefix) })
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("bench"))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	command.FatalIfErrorf(o.run(ctx))
}

func (o options) run(ctx context.Context) error {
	if o.Seed == 0 || !(o.Scale > 0 && o.Scale <= 100) {
		return errors.New("the seed must be at least 1, and the scale above 0 and at most 100")
	}
	j := job{int(o.Seed), o.Scale}
	workloads, err := chosen(slices.Concat(modelWorkloads(j), cellWorkloads(), exportWorkloads(), markingWorkloads(j, o), browserWorkloads(o)), o.Only)
	if err != nil {
		return err
	}
	var python peers
	if o.Peers {
		python, err = providePeers(ctx)
		if err != nil {
			return err
		}
	}
	var all []result
	for _, w := range workloads {
		r, err := w.measure(ctx)
		r.Workload, r.Peer, r.Kind = w.name, w.peer, "library"
		results := []result{r}
		if err == nil && o.Peers && w.peer == "nnlab" {
			var theirs []result
			theirs, err = python.measure(ctx, w.name, j) // at once, while the machine is in the same state
			results = append(results, theirs...)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("%s by %s: %w", w.name, w.peer, err)
		}
		for _, r := range results {
			if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
				return err
			}
		}
		all = append(all, results...)
	}
	if o.Peers {
		return writeRatios(os.Stderr, all)
	}
	return nil
}

func chosen(workloads []workload, names []string) ([]workload, error) {
	covers := func(name string, w workload) bool { return strings.HasPrefix(w.name+"-", name+"-") }
	for _, name := range names {
		if !slices.ContainsFunc(workloads, func(w workload) bool { return covers(name, w) }) {
			return nil, fmt.Errorf("there is no workload %q", name)
		}
	}
	return slices.DeleteFunc(workloads, func(w workload) bool {
		return names != nil && !slices.ContainsFunc(names, func(name string) bool { return covers(name, w) })
	}), nil
}

// repeats is how many runs follow the first: at least some, and then more until
// they are the most or have taken long enough.
type repeats struct {
	least, most int
	enough      time.Duration
}

// timed returns the time of a first run, and the median of the next few.
func timed(r repeats, run func() error) (result, error) {
	var millis []float64
	for spent := time.Duration(0); len(millis) <= r.least || len(millis) <= r.most && spent < r.enough; {
		start := time.Now()
		if err := run(); err != nil {
			return result{}, err
		}
		took := time.Since(start)
		millis = append(millis, float64(took.Microseconds())/1000)
		if len(millis) > 1 {
			spent += took
		}
	}
	return result{First: millis[0], Millis: median(millis[1:])}, nil
}

func median(numbers []float64) float64 {
	return slices.Sorted(slices.Values(numbers))[len(numbers)/2]
}
