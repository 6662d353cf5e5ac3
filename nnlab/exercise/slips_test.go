package exercise_test

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/exercise/amnesia"
	"github.com/nnlab-go/course/nnlab/exercise/backproplab"
	"github.com/nnlab-go/course/nnlab/exercise/beyond"
	"github.com/nnlab-go/course/nnlab/exercise/calmlab"
	"github.com/nnlab-go/course/nnlab/exercise/conditioning"
	"github.com/nnlab-go/course/nnlab/exercise/hopfieldlab"
	"github.com/nnlab-go/course/nnlab/exercise/interference"
	"github.com/nnlab-go/course/nnlab/exercise/jets"
	"github.com/nnlab-go/course/nnlab/exercise/kohonenlab"
	"github.com/nnlab-go/course/nnlab/exercise/lesions"
	"github.com/nnlab-go/course/nnlab/exercise/semantics"
	"github.com/nnlab-go/course/nnlab/exercise/sequences"
	"github.com/nnlab-go/course/nnlab/exercise/spiking"
	"github.com/nnlab-go/course/nnlab/exercise/tutorial"
	"github.com/nnlab-go/course/nnlab/exercise/welcome"
	"github.com/nnlab-go/course/nnlab/exercise/willshawlab"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// checksWithTheirContext lists checks, each with the arguments that come before its
// answers. Kept variables are empty, as when a student has skipped the cell that fills them.
func checksWithTheirContext() [][]any {
	draw := pattern.Draw
	row := draw("##....")
	rows := []pattern.Pattern{row, draw("..##.."), draw("....##")}
	xor := willshawlab.XOR{A: draw("1100"), B: draw("1010"), Or: draw("1110"), Not: draw("0001"), C: draw("10"), D: draw("01")}
	three, start := hopfieldlab.ThreeNeurons(), hopfieldlab.Start()
	return [][]any{
		{welcome.TotalInput}, {welcome.Letter},
		{hopfieldlab.Inputs, three, start}, {hopfieldlab.Endings, three, start}, {hopfieldlab.OwnNet, three}, {hopfieldlab.Symmetric},
		{hopfieldlab.Settles}, {hopfieldlab.BothStable}, {hopfieldlab.WithTwoStored}, {hopfieldlab.Similarities},
		{hopfieldlab.OddAndEven}, {hopfieldlab.LargestSet}, {hopfieldlab.NoiseLimit}, {hopfieldlab.Kinds},
		{willshawlab.FirstMatrix}, {willshawlab.FirstOutput}, {willshawlab.Matrix, "a", xor}, {willshawlab.Outputs, xor},
		{willshawlab.Outputs, willshawlab.XOR{}}, {willshawlab.Net, xor}, {willshawlab.Scheme, xor},
		{willshawlab.Threshold, willshaw.New(6, 6), row, row},
		{willshawlab.Capacity, willshaw.Load{Inputs: 256, Outputs: 256, ActiveInputs: 8, ActiveOutputs: 8}},
		{tutorial.Weight, (*workspace.Hopfield)(nil)}, {tutorial.EnoughRows, nnlab.Digit(0)},
		{lesions.Spurious, row}, {lesions.FirstLost, rows}, {lesions.LesionSteps}, {lesions.Hamming, row, row},
		{lesions.Breakdown, rows}, {lesions.BestTrend, experiment.Results{}}, {lesions.Crowded, rows}, {lesions.ClassicRule, rows},
		{backproplab.OrUnit}, {backproplab.OneUpdate}, {backproplab.Sizes}, {backproplab.BestInputs, backprop.Run{}},
		{backproplab.WorstCases, backprop.Run{}}, {backproplab.BestPair, dataset.Task{}}, {backproplab.BestThree, dataset.Task{}},
		{spiking.WeakestInput}, {spiking.Gaps}, {spiking.InputFor100Hz}, {spiking.WeakestWeight}, {spiking.LongestGap},
		{spiking.BestDelay}, {spiking.Depressions}, {spiking.Normalized}, {spiking.OwnPattern, row},
		{kohonenlab.Step, []float64{0.2, 0.5, 0.9}, 0.6}, {kohonenlab.Alone}, {kohonenlab.BestError}, {kohonenlab.Crowded},
		{kohonenlab.Narrowest}, {kohonenlab.Shape}, {kohonenlab.Counts}, {kohonenlab.Recognized, kohonen.Run{}, rows},
		{kohonenlab.Stronghold, kohonen.Run{}, []string{"sgp"}, "Urk"},
		{calmlab.Activations}, {calmlab.Deadlock, row}, {calmlab.Plateau}, {calmlab.Novel, rows},
		{calmlab.Families, rows, rows}, {calmlab.Hierarchy, rows},
		{amnesia.Inputs}, {amnesia.HalfLife}, {amnesia.Consolidated}, {amnesia.NoSleep}, {amnesia.Anterograde},
		{amnesia.Forgetting, experiment.Results{}}, {amnesia.Ribot, experiment.Results{}},
		{beyond.Capacity}, {beyond.Temperature}, {beyond.Degree}, {beyond.Attention}, {beyond.Forgetful},
		{jets.TwoCycles}, {jets.Description}, {jets.Guesses}, {jets.FalseMemory}, {jets.NoDeadNodes},
		{conditioning.TwoTrials}, {conditioning.Inhibitor}, {conditioning.OverExpectation}, {conditioning.SecondTrial}, {conditioning.EarlyReward},
		{interference.HalfWay, []float64{1, 0}, []float64{0, 1}}, {interference.BestSetting, experiment.Results{}},
		{interference.NewCues, classics.Lists{}, backprop.Run{}}, {interference.Cured, classics.Lists{}, backprop.Run{}},
		{semantics.Stages, backprop.Run{}}, {semantics.EarlyDistances, backprop.Run{}}, {semantics.TrueTrees, experiment.Results{}},
		{sequences.Predictable}, {sequences.Control}, {sequences.AfterAWord}, {sequences.Branches, dataset.Table{}},
	}
}

func TestAnyWrongAnswerGetsACrossAndAHint(t *testing.T) {
	for _, entry := range checksWithTheirContext() {
		check := reflect.ValueOf(entry[0])
		for _, slip := range []any{"", "nonsense", -7, 0.0, []int{-7}, []string{"nonsense"}, [][]int{{}}, pattern.Draw("#")} {
			arguments := make([]reflect.Value, check.Type().NumIn())
			for i := range arguments {
				arguments[i] = reflect.ValueOf(slip)
				if i+1 < len(entry) {
					arguments[i] = reflect.ValueOf(entry[i+1])
				}
			}
			verdict, _ := reflect.TypeAssert[exercise.Verdict](check.Call(arguments)[0])
			if verdict.Outcome != figure.Failed || verdict.Message == "" {
				t.Errorf("%s says of %#v: %v", runtime.FuncForPC(check.Pointer()).Name(), slip, verdict)
			}
		}
	}
}

func TestAPartOfTheAnswersIsAcknowledged(t *testing.T) {
	verdict := hopfieldlab.Settles(false, true, nnlab.Todo)
	testkit.Blank(t, verdict)
	testkit.Contains(t, verdict.Message, "2 of its 3 answers")
}
