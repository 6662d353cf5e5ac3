package dataset_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func builtIn(name string) dataset.Table { return mistake.Must(builtin.Table(name)) }

func people() dataset.Table {
	return dataset.FromRows([]string{"Name", "age", "score", "zero"}, [][]any{
		{"Ann", 30, -8.0, 0}, {"Bob", nil, 2.0, 0}, {"Cas", 20, 4.0, 0}, {nil, 30, 1.0, 0},
	})
}

func TestColumnsAreFoundAsPeopleTypeThem(t *testing.T) {
	testkit.Equal(t, "other case", people().Texts(" NAME "), []string{"Ann", "Bob", "Cas", ""})
	wages := builtIn("Wages")
	testkit.Stops(t, `did you mean "education_years"?`, func() { wages.Numbers("educaton_years") })
	testkit.Stops(t, `did you mean "wage_usd_per_hour"?`, func() { wages.Inputs("wage") })
	testkit.Stops(t, "choose from Name, age, score, zero", func() { people().Numbers("height") })
	testkit.Stops(t, `"Name" holds text`, func() { people().Inputs("name") })
	twins := dataset.FromRows([]string{"ab", "AB"}, [][]int{{1, 2}})
	testkit.Equal(t, "exact case wins", twins.Numbers("AB"), []float64{2})
	testkit.Stops(t, "type it exactly", func() { twins.Numbers("Ab") })
}

func TestATableNeverChanges(t *testing.T) {
	table := people()
	before := table.String()
	table.Numbers("score")[0] = 99
	table.SortBy("score").Derive("score", func(dataset.Row) float64 { return 0 }).Without("age").OneHot("name")
	testkit.Equal(t, "table", table.String(), before)
	testkit.Equal(t, "kept", testkit.Kept(t, table.Inputs("age").Outputs("score")).Table().String(), before)
}

func TestRows(t *testing.T) {
	for want, table := range map[string]dataset.Table{
		"[Cas Ann  Bob]": people().SortBy("age"),
		"[Ann  Cas Bob]": people().SortDownBy("age"),
		"[Ann ]":         people().Equal("age", 30),
		"[Bob Cas]":      people().Equal("name", "Bob", "Cas"),
		"[Cas]":          people().Between("age", 0, 20),
		"[Ann]":          people().Where(func(r dataset.Row) bool { return r.Number("score") < 0 }),
		"[Cas Ann]":      people().SortBy("score").Cases(3, 1),
		"[Ann Bob]":      people().Head(2),
	} {
		testkit.Equal(t, "names", fmt.Sprint(table.Texts("name")), want)
	}
	testkit.Stops(t, "no case 5", func() { people().Cases(5) })
}

func TestDerivedColumns(t *testing.T) {
	hot := people().OneHot("age")
	testkit.Equal(t, "one-hot", [][]string{hot.Texts("age_20"), hot.Texts("age_30")}, [][]string{{"0", "", "1", "0"}, {"1", "", "0", "1"}})
	testkit.Equal(t, "divided by 0", people().Shares("zero", "score").Texts("score_share"), []string{"", "", "", ""})
	votes := builtIn("votes")
	testkit.Equal(t, "share", votes.Shares("valid_votes", "PvdA").Numbers("pvda_share")[0], 6424.0/15588)
	testkit.Stops(t, "548 different values", func() { votes.OneHot("cbs_code") })
}

func TestStatisticsAgreeWithGonum(t *testing.T) {
	wages := builtIn("wages")
	age, experience := wages.Numbers("age"), wages.Numbers("experience_years")
	testkit.Near(t, "r", wages.Correlations().Between("age", "experience_years"), stat.Correlation(age, experience, nil), 1e-12)
	summary := wages.Summary().Equal("column", "age")
	testkit.Near(t, "mean", summary.Numbers("mean")[0], stat.Mean(age, nil), 1e-12)
	testkit.Near(t, "sd", summary.Numbers("sd")[0], stat.StdDev(age, nil), 1e-12)
	testkit.Equal(t, "medians", people().Summary().Texts("median"), []string{"", "30", "1.5", "0"})

	r := people().Correlations()
	testkit.Near(t, "complete pairs", r.Between("age", "score"), stat.Correlation([]float64{30, 20, 30}, []float64{-8, 4, 1}, nil), 1e-12)
	testkit.Equal(t, "a constant has no r", math.IsNaN(r.Between("zero", "age")), true)
	testkit.Contains(t, r.Figure().Footnote, "Left out as text: 1 column (Name).")
}

func TestPreparing(t *testing.T) {
	cases := people().Inputs("score", "zero").Outputs("age").Prepare()
	testkit.Equal(t, "factors", cases.Inputs.Factors, []float64{8, 1})
	testkit.Equal(t, "scaled", cases.Inputs.Scaled(), []float64{-1, 0, 0.5, 0, 0.125, 0})
	testkit.Equal(t, "original", cases.Outputs.Case(1), []float64{20})
	testkit.Equal(t, "labels", []string{cases.Label(1), cases.Label(2)}, []string{"Cas (case 3)", "case 4"})
	testkit.Contains(t, fmt.Sprint(cases.Notes), "1 of 4 cases", "age (1)", "1 column (Name)")

	dementia := builtIn("dementia").Inputs("age*", "*_fluency", "bvrt*", "cesd*", "dep*").Outputs("mmse")
	testkit.Contains(t, dementia.String(), "12 variables, 472 cases, 7 inputs, 1 output", "28 of 500")
	testkit.Equal(t, "marks", dementia.Table().Marked().Prepare().Len(), 472)
}

func TestMisusedTasks(t *testing.T) {
	testkit.Stops(t, "no outputs", func() { people().Inputs("age").Prepare() })
	testkit.Stops(t, "both an input and an output", func() { people().Inputs("age").Outputs("AGE") })
	testkit.Stops(t, "twice", func() { people().Inputs("age", "Age") })
	testkit.Stops(t, "0 columns marked i", func() { people().Marked() })
	testkit.Stops(t, "missing in age (1)", func() { people().Cases(2).Inputs("age").Outputs("score").Prepare() })
	testkit.Stops(t, "not been made yet", func() { dataset.Table{}.Figure() })
}

func TestALongTableShowsItsHeadAndSize(t *testing.T) {
	f := builtIn("wages").Figure()
	testkit.Equal(t, "rows", len(f.Content.(figure.Table).Rows), 10)
	testkit.Contains(t, f.Footnote, "534 rows × 11 columns")
}

func TestUniqueNames(t *testing.T) {
	testkit.Equal(t, "names", dataset.UniqueNames([]string{"a", "a", "", "a_2", "column_3", "a"}),
		[]string{"a", "a_3", "column_3_2", "a_2", "column_3", "a_4"})
}

func TestStack(t *testing.T) {
	stack := dataset.Stack(people().Head(1).Select("age").Named("first"), people().Cases(3).Select("name", "age"))
	testkit.Equal(t, "cells", fmt.Sprint(stack.Texts("sheet"), stack.Numbers("age"), stack.Texts("name")), "[first Sheet2] [30 20] [ Cas]")
}

func ExampleTable_Inputs() {
	xor := dataset.FromRows([]string{"a", "b", "xor"}, [][]int{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}})
	fmt.Println(xor.Inputs("a", "b").Outputs("xor"))
	// Output:
	// 3 variables, 4 cases, 2 inputs, 1 output
	// variable  role    lowest  highest  divided by
	// a         input        0        1           1
	// b         input        0        1           1
	// xor       output       0        1           1
}
