package output

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// gather returns each message that fill gives rise to, as text.
func gather(fill func(*Area)) (messages []string) {
	area := New(func(kind string, content []byte) {
		var o ipynb.Output
		_ = json.Unmarshal(content, &o)
		if kind == Update {
			messages = append(messages, "update "+o.String())
		} else {
			messages = append(messages, o.String())
		}
	})
	fill(area)
	area.Close()
	return messages
}

func shown(id string, text any) Display {
	return Display{id, JSON(map[string]any{"data": map[string]string{"text/plain": fmt.Sprint(text)}})}
}

func TestTextIsWholeHoweverItIsCut(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		got := gather(func(a *Area) {
			for rest := []byte(text); len(rest) > 0; {
				n := rapid.IntRange(1, len(rest)).Draw(t, "bytes")
				a.Print("stdout", rest[:n])
				rest = rest[n:]
			}
		})
		if strings.Join(got, "") != text {
			t.Fatalf("got %q", got)
		}
	})
}

func TestTextUpToTheLimitIsWholeAndNoLetterIsCutThere(t *testing.T) {
	whole := strings.Repeat("a", MostText)
	testkit.Equal(t, "whole", strings.Join(gather(func(a *Area) { a.Print("stdout", []byte(whole)) }), "") == whole, true)

	got := gather(func(a *Area) { a.Print("stdout", []byte("a"+strings.Repeat("→", MostText))) })
	testkit.Equal(t, "messages", len(got), 4)
	testkit.Equal(t, "the start", got[0] == "a"+strings.Repeat("→", MostText/3-1), true)
	testkit.Contains(t, got[2], "597 kB of text are left out")
	testkit.Equal(t, "the end", got[3], strings.Repeat("→", lastText/3))
}

func TestOnlyTheFirstAndLastDisplaysAreShown(t *testing.T) {
	got := gather(func(a *Area) {
		for i := range MostShown + 10 {
			a.Show(shown("", i))
		}
	})
	testkit.Contains(t, got[MostShown], "at most 500 things")
	testkit.Equal(t, "the end", got[MostShown+1:], []string{"Note: Things that are left out here: 7.\n", "507\n", "508\n", "509\n"})

	large := shown("", strings.Repeat("a", MostShownBytes/2))
	testkit.Equal(t, "two large ones and a note", len(gather(func(a *Area) {
		a.Show(large)
		a.Show(large)
		a.Show(shown("", "small"))
	})), 4)
}

func TestAScreenCountsOnceAndEndsOnItsLastPicture(t *testing.T) {
	got := gather(func(a *Area) {
		for i := range 10 * MostShown {
			a.Show(shown("screen", i))
		}
	})
	testkit.Equal(t, "first and last", []string{got[0], got[len(got)-1]}, []string{"0\n", "update 4999\n"})
	testkit.Equal(t, "notes", strings.Contains(strings.Join(got, ""), "Note"), false)
}

func TestChangingStreamsIsBounded(t *testing.T) {
	got := gather(func(a *Area) {
		for range mostBlocks {
			a.Print("stdout", []byte("a"))
			a.Print("stderr", []byte("b"))
		}
	})
	testkit.Equal(t, "blocks, a note and the end", len(got), mostBlocks+2)
}
