package parallel_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestSidesSwapValuesAndQuitTogether(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for name, hinder := range map[string]func(*parallel.Side[int]){
		"when asked":       (*parallel.Side[int]).Quit,
		"when one is slow": func(*parallel.Side[int]) { time.Sleep(5 * time.Millisecond) },
	} {
		var meetings [2]int
		again := parallel.Lockstep(func(s *parallel.Side[int]) {
			for n := 0; !s.Quitting() && n < 500; n++ {
				if n >= 100 && s.Half == 1 {
					hinder(s)
				}
				if got := s.Meet(2*n + s.Half); got != 2*n+1-s.Half {
					t.Errorf("%s: side %d got %d at meeting %d", name, s.Half, got, n)
				}
				meetings[s.Half] = n
			}
		})
		testkit.Equal(t, "worth trying again "+name, again, false)
		testkit.Equal(t, "meetings "+name, meetings[0], meetings[1])
	}
}

func TestLockstepNeedsAFreeCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	testkit.Equal(t, "worth trying again", parallel.Lockstep(func(*parallel.Side[int]) { t.Error("it worked on one core") }), false)
}
