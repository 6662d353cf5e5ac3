package random_test

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/tracelink"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// The values are those of the first release on amd64. CI also runs this test on arm64 and
// as WebAssembly. What is drawn must be the same to the last bit. What is learned from it
// may be rounded differently, so that is compared to fewer digits.
func TestASeedGivesTheSameResultOnEveryProcessor(t *testing.T) {
	for _, c := range []struct {
		name string
		run  func() string
		want string
	}{
		{"patterns", patterns, "0af8980f"},
		{"Hopfield", hopfieldRuns, "b407c9d1"},
		{"Willshaw", willshawRuns, "0.465857 3.920000 b9959dd3"},
		{"MacGregor", macGregorRun, "0f3e1b14 9deb6034 0.90489126"},
		{"backprop", backpropRun, "43561ddb 0.18343932 0.12718675"},
		{"Kohonen", kohonenRun, "d90b8671 0.09552305"},
		{"CALM", calmRun, "[1 0] 28 0.49131714"},
		{"TraceLink", traceLinkRun, "bc197181"},
	} {
		if got := c.run(); got != c.want {
			t.Errorf("%s gives %q, want %q", c.name, got, c.want)
		}
	}
}

// checksum changes with any digit of any of the values.
func checksum(values ...any) string {
	text, err := json.Marshal(values)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text))
}

func patterns() string {
	p := pattern.Random(9, 11, 1)
	return checksum(p.Bits(), pattern.Sparse(9, 11, 20, 2).Bits(), p.Noisy(0.3, 3).Bits(), p.Partial(0.35, 4).Bits())
}

func hopfieldRuns() string {
	var stored []pattern.Pattern
	for seed := range 14 {
		stored = append(stored, pattern.Random(7, 10, seed))
	}
	var ends []any
	for _, net := range []*hopfield.Net{
		hopfield.Store(hopfield.Lab, stored...),
		hopfield.Store(hopfield.Syllabus, stored...).Lesioned(0.3, hopfield.BothWays(), hopfield.Seed(1)),
		hopfield.Store(hopfield.Griffioen, stored...).Lesioned(0.6, hopfield.Seed(2)),
		hopfield.Store(hopfield.Storkey, stored...),
		hopfield.Store(hopfield.PseudoInverse, stored...),
		hopfield.Store(hopfield.Dense(3), stored...),
		hopfield.Store(hopfield.DenseExponential(), stored...),
	} {
		for _, option := range []hopfield.Option{hopfield.LeaveOut(0.2), hopfield.WithoutReplacement(), hopfield.Synchronous(), hopfield.Temperature(0.4)} {
			test := net.Test(stored[:3], option, hopfield.Noise(0.25), hopfield.Repeats(2), hopfield.Limit(700), hopfield.Seed(3))
			for i := range test.Patterns {
				for _, r := range test.Results(i) {
					ends = append(ends, r.Final.Bits(), r.StepCount, r.Stop)
				}
			}
		}
	}
	return checksum(ends)
}

func willshawRuns() string {
	load := willshaw.Load{Inputs: 100, Outputs: 70, ActiveInputs: 6, ActiveOutputs: 5, Pairs: 150, Cue: 4}
	simulation := load.Simulate(1)
	net := willshaw.New(20, 20)
	net.Learn(pattern.Random(1, 20, 1), pattern.Random(1, 20, 2))
	return fmt.Sprintf("%.6f %.6f %s", simulation.Filled, simulation.FalseOnes, checksum(net.Lesioned(0.45, 3).Weights()))
}

func macGregorRun() string {
	net := macgregor.New(1)
	cells := net.AddLayer("cells", 60)
	cells.SetRandomInput(0.02, 0.07)
	dense := net.Connect(cells, cells, macgregor.Density(0.3), macgregor.RandomWeights(0.0003, 0.001), macgregor.Rate(1e-5))
	dense.Params.NMDA = 0.1
	sparse := net.Connect(cells, cells, macgregor.Density(0.02), macgregor.RandomWeights(0.01, 0.03), macgregor.Inhibitory())
	var inputs []float64
	for i := range cells.Len() {
		inputs = append(inputs, cells.Input(i))
	}
	drawn := checksum(inputs, dense.Weights(), sparse.Weights())
	run := net.Run(300)
	return fmt.Sprintf("%s %s %.8f", drawn, checksum(run.Counts(cells)), cells.Membrane(0))
}

func backpropRun() string {
	net := backprop.New(1)
	input, output := net.AddLayer("input", 5), net.AddLayer("output", 3)
	drawn := checksum(net.Connect(output, input).Weights())
	var rows [][]int
	for i := range 16 {
		rows = append(rows, []int{i / 4, i % 4, i / 4 * (i % 4)})
	}
	task := dataset.FromRows([]string{"a", "b", "product"}, rows).Inputs("a", "b").Outputs("product")
	run := backprop.Train(task, backprop.Config{Hidden: 5, Eta: 0.5, Epochs: 100, Seed: 2})
	return fmt.Sprintf("%s %.8f %.8f", drawn, run.TrainingError(), run.TestError())
}

func kohonenRun() string {
	m := kohonen.New(3, 3)
	m.AddInputs(4, 1)
	square := kohonen.Square()
	var cases [][]float64
	for i := range square.Len() {
		cases = append(cases, square.Case(i))
	}
	run := kohonen.Train(square, kohonen.Config{Width: 5, Steps: 1000, Seed: 2})
	return fmt.Sprintf("%s %.8f", checksum(m.Weights(), cases), run.QuantizationError())
}

func calmRun() string {
	a, b := pattern.Draw("###..."), pattern.Draw("..###.")
	net := calm.Module(6, 5, 1)
	training := net.Train(10, a, b)
	last := net.Present(a)
	return fmt.Sprintf("%v %d %.8f", training.Winners(), last.Settled, last.MeanE)
}

// In TraceLink the weights and the inhibition decide how many numbers are drawn, so those must be exact too.
func traceLinkRun() string {
	net := tracelink.NewNet(1)
	layers := []*tracelink.Layer{net.AddLayer("trace", 10, 10), net.AddLayer("link", 6, 7)}
	for _, to := range layers {
		to.Params.Active, to.Params.Temperature = 7, 0.2
		for _, from := range layers {
			p := &net.Connect(to, from).Params
			p.Acquisition, p.Consolidation, p.Unlearning = 0.4, 0.003, 0.7
		}
	}
	var weights []any
	for memory := range 8 {
		for k, l := range layers {
			p := pattern.Sparse(1, l.Len(), 7, 2*memory+k)
			for i := range l.Len() {
				l.Set(i, p.IsOn(i))
			}
		}
		net.Acquire()
		net.Consolidate()
		weights = append(weights, net.Tract(layers[0], layers[1]).Weights())
	}
	return checksum(weights, layers[0].Pattern().Bits(), layers[1].Pattern().Bits())
}
