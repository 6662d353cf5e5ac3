package dataset_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestScales(t *testing.T) {
	task := dataset.FromRows([]string{"x", "change", "loss", "score"}, [][]int{{-4, -2, -8, 1}, {2, 6, -2, 4}}).Inputs("x").Outputs("change", "loss", "score")
	lifted := task.Prepare().Lifted()
	testkit.Equal(t, "inputs", lifted.Inputs.Scaled(), []float64{-1, 0.5})
	testkit.Equal(t, "outputs", lifted.Outputs.Scaled(), []float64{0, 0, 0.25, 1, 0.75, 1})
	testkit.Equal(t, "undone", lifted.Outputs.Undo(lifted.Outputs.Scaled()), lifted.Outputs.Values)
	testkit.Contains(t, task.String(), "change is first lifted by 2")
	unscaled := task.Unscaled().Prepare().Lifted()
	testkit.Equal(t, "unscaled", unscaled.Outputs.Scaled(), unscaled.Outputs.Values)
}

func TestCasesAreNamedAfterWhatTellsThemApart(t *testing.T) {
	gender := dataset.Texts("gender", []string{"f", "m", "f", "m"})
	numbers := func(name string) dataset.Column { return dataset.Numbers(name, []int{101, 102, 107, 109}) }
	names := func(name string) dataset.Column { return dataset.Texts(name, []string{"Ann", "Bob", "Cas", "Dee"}) }
	for _, c := range []struct {
		want    string
		columns []dataset.Column
	}{
		{"101", []dataset.Column{numbers("participant"), gender}},
		{"101", []dataset.Column{gender, numbers("Subject_nr")}},
		{"101", []dataset.Column{gender, numbers("ResponseId")}},
		{"101", []dataset.Column{numbers("Versuchsperson"), gender}},
		{"101", []dataset.Column{numbers("ppn"), gender, names("remarks")}},
		{"7", []dataset.Column{gender, dataset.Numbers("participant", []int{7, 7, 8, 8})}},
		{"Ann", []dataset.Column{gender, names("town")}},
		{"Ann", []dataset.Column{numbers("id"), names("Name")}},
		{"f", []dataset.Column{gender, numbers("income"), numbers("paid")}},
	} {
		table := dataset.New(c.columns...).With(numbers("x"), numbers("y"))
		testkit.Equal(t, table.String(), table.Inputs("x").Outputs("y").Prepare().Names[0], c.want)
	}
	task := dataset.New(numbers("id"), gender, numbers("x"), numbers("y")).Inputs("x").Outputs("y")
	testkit.Equal(t, "chosen", task.LabelBy("gender").Prepare().Names[0], "f")
	testkit.Equal(t, "for a map", task.PrepareInputs().Names[0], "f")
	testkit.Equal(t, "an input is no label", task.Inputs("id").Prepare().Names[0], "f")
}
