package workbook

import (
	"strings"
	"testing"
)

func FuzzLongestItem(f *testing.F) {
	f.Add("<t>a > b</t>", 5000)
	f.Fuzz(func(t *testing.T, markup string, letters int) {
		item := "<si>" + strings.ReplaceAll(markup, "si>", "") + "<t>" + strings.Repeat("x", letters&0xffff) + "</t></si>"
		if strings.Count(item, "si>") != 2 {
			t.Skip("it is more than one item")
		}
		if longest, err := longestItem(strings.NewReader("<si></si>" + item + "<x:si></x:si>")); err != nil || longest != len(item) {
			t.Fatalf("got %d and %v, want %d", longest, err, len(item))
		}
	})
}
