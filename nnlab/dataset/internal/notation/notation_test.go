package notation

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestKinds(t *testing.T) {
	for want, cells := range map[Kind][]string{
		Amount:  {"0", "-0.5", ".5", "5.", "+3", "1e-3", "1 000", "１２", "-Inf", "€5", "5 €", "08.5", "0.30000000000000004"},
		Code:    {"007", "1.2.3", "12,34,56", "1 23", "2024-01-31T10:00Z", "7-", "5,", "1234567890123456", "1-2"},
		Missing: {"NA", "#NAME?", "Err:502", "none", ".."},
		Word:    {"e5", "1e", "1e999", "0x10", "%", "€", "--5", "#1", "Ida", "(1)", "3 cats"},
	} {
		for _, cell := range cells {
			testkit.Equal(t, cell, KindOf(cell), want)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, cell := range []string{"1.5", "-1,234", "(€ 1.234,50)", "12,5%", "1e-3", "−1 000", "5,-"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		n, ok := ParseNumber(cell)
		if plain, err := strconv.ParseFloat(cell, 64); ok && err == nil && plain != n.Value {
			t.Fatalf("%q is %v, not %v", cell, plain, n.Value)
		}
		if quick, ok := parseShort(cell); ok {
			if full, ok := parseFormatted(cell); !ok || full != quick {
				t.Fatalf("%q is %v the quick way but %v in full", cell, quick, full)
			}
		}
	})
}

func FuzzGuard(f *testing.F) {
	for _, text := range []string{"=1+1", "'t Zandt", " a ", "''", "NA", "7", "a '"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || !utf8.ValidString(text) {
			return
		}
		for _, cell := range []string{Guard(text), GuardAmongText(text)} {
			if Text(Trim(cell)) != text || IsMissing(cell) || strings.ContainsAny(cell[:1], "=+@\t\r") {
				t.Fatalf("%q was written as %q, which reads as %q", text, cell, Text(Trim(cell)))
			}
		}
	})
}
