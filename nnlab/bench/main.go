// Bench times nnlab beside the alternatives, and prints a line of JSON for each
// workload and peer. Only ratios from one run on an idle machine mean anything.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

// A workload is one job, done by one peer.
type workload struct {
	name, peer string
	measure    func(context.Context) (result, error)
}

type result struct {
	Workload string  `json:"workload"`
	Peer     string  `json:"peer"`
	Kind     string  `json:"kind"`
	Millis   float64 `json:"ms"`
	First    float64 `json:"first_ms"`
	Bytes    int     `json:"bytes,omitempty"`
}

type options struct {
	Only []string `placeholder:"NAME" help:"Time only these workloads."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("bench"))
	command.FatalIfErrorf(o.run(cellWorkloads()))
}

func (o options) run(workloads []workload) error {
	for _, name := range o.Only {
		if !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == name }) {
			return fmt.Errorf("there is no workload %q", name)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, w := range workloads {
		if o.Only != nil && !slices.Contains(o.Only, w.name) {
			continue
		}
		r, err := w.measure(ctx)
		if err != nil {
			return fmt.Errorf("%s by %s: %w", w.name, w.peer, err)
		}
		r.Workload, r.Peer, r.Kind = w.name, w.peer, "library"
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			return err
		}
	}
	return nil
}

// timed returns the time of a first run, and the median of the next few.
func timed(runs int, run func() error) (result, error) {
	millis := make([]float64, 1+runs)
	for i := range millis {
		start := time.Now()
		if err := run(); err != nil {
			return result{}, err
		}
		millis[i] = float64(time.Since(start).Microseconds()) / 1000
	}
	slices.Sort(millis[1:])
	return result{First: millis[0], Millis: millis[1+runs/2]}, nil
}
