package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"testing"
)

// Tab is what a test can do in either browser: a [Browser] or a [Firefox].
// Each method ends the test if it fails.
type Tab interface {
	// Visit opens an address, and waits for the page to load.
	Visit(address string)
	// Resize sets the size of the page's part of the window.
	Resize(width, height int)
	// WaitFor waits until a JavaScript expression is true.
	WaitFor(condition string)
	// Screenshot saves what the window shows, as a PNG file.
	Screenshot(path string)
	// Errors returns the errors in the page's console so far.
	Errors() []string

	test() testing.TB
	evaluate(expression string) (json.RawMessage, error)
}

// EachBrowser runs test in Chromium and then in Firefox.
func EachBrowser(t *testing.T, test func(*testing.T, Tab)) {
	t.Helper()
	t.Run("Chromium", func(t *testing.T) { test(t, StartBrowser(t)) })
	t.Run("Firefox", func(t *testing.T) { test(t, StartFirefox(t)) })
}

// Evaluate returns the value of a JavaScript expression, by way of JSON. It waits for
// a promise, so "(async () => { ... })()" may await. Only Evaluate[any] takes null or undefined.
func Evaluate[T any](tab Tab, expression string) T {
	t := tab.test()
	t.Helper()
	result, err := tab.evaluate(expression)
	Must(t, err)
	var value T
	if len(result) > 0 && string(result) != "null" {
		Must(t, json.Unmarshal(result, &value))
	} else if reflect.TypeFor[T]() != reflect.TypeFor[any]() {
		t.Fatalf("%s has no value", expression)
	}
	return value
}

func waitFor(tab Tab, condition string) {
	t := tab.test()
	t.Helper()
	if err := Eventually(condition, func() bool { return Evaluate[bool](tab, "!!("+condition+")") }); err != nil {
		t.Fatalf("%v\nThe page says:\n%s", err, Evaluate[string](tab, "document.body.innerText"))
	}
}

// findBrowser returns the first of the programs that is installed. Where there is
// none it skips the test, except in CI.
func findBrowser(t testing.TB, advice string, programs ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser, which -short leaves out")
	}
	for _, name := range programs {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("no browser: " + advice)
	}
	t.Skip("no browser: " + advice)
	return ""
}
