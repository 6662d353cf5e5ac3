package kernel

import "regexp"

var (
	// mayBeCrash matches the first words that Go writes to stderr when a program crashes.
	mayBeCrash = regexp.MustCompile(`panic: |fatal error: |runtime: (goroutine stack exceeds|out of memory)`)
	// crash matches all of them, up to the first stack trace.
	crash = regexp.MustCompile(`(runtime: (goroutine stack exceeds|out of memory).*\n(runtime: .*\n)*)?(panic|fatal error): .*\n([\t[].*\n)*\n(goroutine \d+ |runtime stack:)`)
)

// splitOffCrash parts what a failed program wrote itself from Go's report of its crash.
func splitOffCrash(stderr string) (own, report string) {
	at := crash.FindStringIndex(stderr)
	if at == nil {
		return stderr, ""
	}
	return stderr[:at[0]], stderr[at[0]:]
}
