package backproplab

import (
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Task checks that a task is one that the assignment allows.
func Task(task dataset.Task) exercise.Verdict {
	return exercise.Check("Your task", func() exercise.Verdict {
		cases := task.Prepare()
		inputs, outputs := cases.Inputs.Len(), cases.Outputs.Len()
		switch {
		case inputs < 4 || outputs < 2:
			return exercise.Hint("Choose at least 4 inputs and 2 outputs: you have %d and %d.", inputs, outputs)
		case cases.Len() < 8:
			return exercise.Hint("With %s there are too few to keep a quarter apart for testing.", words.Count(cases.Len(), "case"))
		}
		return exercise.Right("Your nets will need %d input and %d output nodes.", inputs, outputs)
	}, task)
}

func needsTask(task dataset.Task) { exercise.Needs(task, "task", "“Choose your task”") }

// built is nil, and so not answered, while a workspace is empty.
func built(ws *workspace.Backprop) any {
	if ws == nil || len(ws.Layers()) == 0 {
		return nil
	}
	return ws
}

// TwoLayers checks the net of 3.1a.
func TwoLayers(task dataset.Task, ws *workspace.Backprop) exercise.Verdict {
	return exercise.Check("3.1a", func() exercise.Verdict { return judgeNet(task, ws.Net(), 2) }, built(ws))
}

// ThreeLayers checks the net of 3.2a.
func ThreeLayers(task dataset.Task, ws *workspace.Backprop) exercise.Verdict {
	return exercise.Check("3.2a", func() exercise.Verdict { return judgeNet(task, ws.Net(), 3) }, built(ws))
}

func judgeNet(task dataset.Task, net *backprop.Net, layers int) exercise.Verdict {
	needsTask(task)
	if len(net.Layers()) != layers {
		return exercise.Hint("This net needs %d layers, and yours has %d.", layers, len(net.Layers()))
	}
	inputs, outputs := lists.Filter(net.Layers(), (*backprop.Layer).IsInput), lists.Filter(net.Layers(), isOnlyOutput)
	cases := task.Prepare()
	switch wantIn, wantOut := cases.Inputs.Len(), cases.Outputs.Len(); {
	case len(inputs) != 1 || len(outputs) != 1 || len(net.Tracts()) != layers-1:
		return exercise.Hint("The layers should form one chain: each gets one tract, from the layer below it.")
	case inputs[0].Len() == wantIn && outputs[0].Len() == wantOut:
		return exercise.Right("The net fits your task.")
	case inputs[0].Len() == wantOut && outputs[0].Len() == wantIn:
		return exercise.Hint("The activation flows the wrong way. InsertTract takes the receiver first.")
	}
	return exercise.Hint("The net has %d input and %d output nodes. It needs a node for each of your task's variables.", inputs[0].Len(), outputs[0].Len())
}

func isOnlyOutput(l *backprop.Layer) bool { return l.IsOutput() && !l.IsInput() }

// Trained checks the run of 3.1b: it trained this workspace, and has five checkpoints.
func Trained(ws *workspace.Backprop, run backprop.Run) exercise.Verdict {
	return exercise.Check("3.1b", func() exercise.Verdict {
		switch {
		case run.Stopped != backprop.Finished:
			return exercise.Hint("%s", run.Trouble())
		case !reflect.DeepEqual(run.Net().State().Tracts, ws.Net().State().Tracts):
			return exercise.Hint("This run is of another net. Train the one that you built, with ws.Train.")
		case len(run.Checkpoints) != 5:
			return exercise.Hint("The run has %d checkpoints, and should have 5. One of them comes before any training.", len(run.Checkpoints))
		case run.TrainingError() >= run.Until(0).TrainingError():
			return exercise.Hint("The training error did not fall. Try another learning rate.")
		}
		return exercise.Right("The scaled test error went from %.3f to %.3f. The baseline is %.3f.", run.Until(0).TestError(), run.TestError(), run.BaselineError())
	}, run)
}

// Sizes checks that the runs of 3.2b compare the three sizes of hidden layer fairly.
func Sizes(runs any) exercise.Verdict {
	return exercise.Check("3.2b", func() exercise.Verdict {
		all := exercise.As[[]backprop.Run](runs, "a list of runs")
		var sizes []int
		for _, run := range all {
			layers := slices.DeleteFunc(run.Net().Layers(), func(l *backprop.Layer) bool { return l.IsInput() || l.IsOutput() })
			if len(layers) != 1 {
				return exercise.Hint("Each net needs one hidden layer.")
			}
			if !slices.Equal(run.Test, all[0].Test) {
				return exercise.Hint("The nets were tested on different cases, so luck is mixed in. Give them the same seed.")
			}
			if epochs(run) != epochs(all[0]) {
				return exercise.Hint("The nets were trained for different numbers of epochs, so size is not the only difference.")
			}
			sizes = append(sizes, layers[0].Len())
		}
		for _, size := range []int{1, all[0].Cases.Outputs.Len(), 100} {
			if !slices.Contains(sizes, size) {
				return exercise.Hint("There is no run with a hidden layer of size %d.", size)
			}
		}
		return exercise.Right("All three sizes were tested on the same cases.")
	}, runs)
}

func epochs(run backprop.Run) int { return run.Checkpoints[len(run.Checkpoints)-1].Epoch }
