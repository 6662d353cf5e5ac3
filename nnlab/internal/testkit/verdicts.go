package testkit

import (
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Right asserts that checks accept their answers.
func Right(t testing.TB, verdicts ...figure.Verdict) {
	t.Helper()
	outcomes(t, figure.Passed, "", verdicts)
}

// Wrong asserts that checks refuse their answers, with a hint that holds these words.
func Wrong(t testing.TB, hint string, verdicts ...figure.Verdict) {
	t.Helper()
	outcomes(t, figure.Failed, hint, verdicts)
}

// Blank asserts that checks find no answer yet.
func Blank(t testing.TB, verdicts ...figure.Verdict) {
	t.Helper()
	outcomes(t, figure.Unanswered, "", verdicts)
}

func outcomes(t testing.TB, want figure.Outcome, words string, verdicts []figure.Verdict) {
	t.Helper()
	for i, v := range verdicts {
		if v.Outcome != want || !strings.Contains(v.Message, words) {
			t.Errorf("verdict %d is %q, want %q with %q", i+1, v, want, words)
		}
	}
}
