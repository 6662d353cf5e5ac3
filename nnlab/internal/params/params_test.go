package params_test

import (
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

type Rates struct {
	Eta float64 `default:"0.25" min:"0" meaning:"the learning rate"`
}

type settings struct {
	Steps int `default:"100" min:"1" max:"500" meaning:"steps in a cycle"`
	Rates
	Learn bool `default:"true" meaning:"whether to learn"`
	Other int
}

func TestDefaultsComeFromTheTags(t *testing.T) {
	s := params.Defaults[settings]()
	testkit.Equal(t, "defaults", s, settings{Steps: 100, Rates: Rates{0.25}, Learn: true})
	testkit.Equal(t, "check", params.Check(&s), nil)
	testkit.Equal(t, "table", figure.New(params.Table(s)).String(), `parameter  value  default  range          meaning
Steps      100    100      from 1 to 500  steps in a cycle
Eta        0.25   0.25     0 or more      the learning rate
Learn      true   true     true or false  whether to learn`)
}

func TestCheckNamesTheValue(t *testing.T) {
	err := params.Check(settings{Steps: 501, Rates: Rates{math.NaN()}})
	testkit.Contains(t, err.Error(), "Steps is 501, but it must be from 1 to 500", "Eta is NaN, but it must be 0 or more")
}
