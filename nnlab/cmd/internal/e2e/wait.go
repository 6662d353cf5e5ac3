package e2e

import (
	"flag"
	"fmt"
	"time"
)

var began = time.Now()

// Deadline is when all waiting ends. No step has a time limit of its own, since a
// busy machine would miss it. This one is just before that of go test -timeout, so
// that a test which hangs can still say what it waited for, and clean up.
func Deadline() time.Time {
	limit := flag.Lookup("test.timeout").Value.(flag.Getter).Get().(time.Duration)
	if limit == 0 {
		limit = 24 * time.Hour
	}
	return began.Add(limit - limit/20)
}

// Eventually waits for something until it is done.
func Eventually(what string, done func() bool) error {
	for !done() {
		if time.Now().After(Deadline()) {
			return fmt.Errorf("the package's time ran out while waiting for %s", what)
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil
}
