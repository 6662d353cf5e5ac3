package conditioning_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/conditioning"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/rescorla"
)

// rat has had a phase of each kind of trial.
func rat(times int, phases ...string) *rescorla.Learner {
	l := rescorla.New()
	for _, trial := range phases {
		l.Train(times, trial)
	}
	return l
}

func TestChecks(t *testing.T) {
	smaller := rat(10, "A+")
	smaller.Lambda = 0.1
	smaller.Train(10, "A+")
	testkit.Right(t, check.TwoTrials(0.2, 0.36), check.Inhibitor(rat(20, "C+", "BC-", "C+", "BC-")),
		check.OverExpectation(rat(10, "X+", "Y+", "XY+")), check.SecondTrial(0.3, 0.7), check.EarlyReward(48, 54))
	testkit.Blank(t, check.Inhibitor(nnlab.Todo), check.OverExpectation(nnlab.Todo))
	testkit.Wrong(t, "both α and β", check.TwoTrials(0.5, 0.75))
	testkit.Wrong(t, "partly expected", check.TwoTrials(0.2, 0.4))
	testkit.Wrong(t, "raise that expectation", check.Inhibitor(rat(10, "A+", "B-")))
	testkit.Wrong(t, "on the way", check.Inhibitor(rat(10, "A+", "AB-")))
	testkit.Wrong(t, "with a +", check.OverExpectation(rat(10, "A+", "A-")))
	testkit.Wrong(t, "leave Lambda", check.OverExpectation(smaller))
	testkit.Wrong(t, "more than 1", check.OverExpectation(rat(10, "A+", "AB+")))
	testkit.Wrong(t, "V(53) − V(52)", check.SecondTrial(0, 0.7))
	testkit.Wrong(t, "take V(53) away", check.SecondTrial(0.3, 1))
	testkit.Wrong(t, "After the light", check.EarlyReward(41, 54))
	testkit.Wrong(t, "counts steps", check.EarlyReward(48, 49))
}
