package beyond_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/beyond"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
)

func local(change func(weight, product float64) float64) hopfield.Rule {
	return hopfield.OwnRule("mine", func(w matrix.Matrix, x []float64) {
		for i := range x {
			for j := range x {
				w[i][j] = change(w[i][j], x[i]*x[j])
			}
		}
	})
}

func TestChecks(t *testing.T) {
	fading := local(func(w, product float64) float64 { return 0.8*w + product })
	bounded := local(func(w, product float64) float64 { return max(-3, min(3, w+product)) })
	onlyTheLast := local(func(_, product float64) float64 { return product })
	testkit.Right(t, check.Capacity(140), check.Temperature(0.5), check.Temperature(0.8), check.Degree(3), check.Attention(0.731),
		check.Forgetful(fading), check.Forgetful(bounded))
	testkit.Blank(t, check.Capacity(nnlab.Todo), check.Forgetful(nnlab.Todo))
	testkit.Wrong(t, "dashed curve", check.Capacity(0.138), check.Capacity(200))
	testkit.Wrong(t, "so hot", check.Temperature(1))
	testkit.Wrong(t, "have parted", check.Temperature(0.2))
	testkit.Wrong(t, "not stable", check.Degree(2))
	testkit.Wrong(t, "a lower degree", check.Degree(4))
	testkit.Wrong(t, "Multiply each match", check.Attention(0.62))
	testkit.Wrong(t, "must get weaker", check.Forgetful(hopfield.Lab), check.Forgetful(onlyTheLast))
}
