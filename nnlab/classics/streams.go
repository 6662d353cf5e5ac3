package classics

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// maxChunks is the most triples, syllables or sentences in a stream.
const maxChunks = 100_000

// XORStream is Elman's (1990) stream of triples: two random bits, and then their XOR.
// Its columns are "place" (first, second or third) and "bit". The seed is optional.
func XORStream(triples int, seed ...int) dataset.Table {
	mistake.UnlessWithin("the number of triples", triples, 1, maxChunks)
	stream := random.New(random.Optional(seed))
	var bits []int
	for range triples {
		first, second := stream.IntN(2), stream.IntN(2)
		bits = append(bits, first, second, first^second)
	}
	return dataset.New(dataset.Texts("place", slices.Repeat([]string{"first", "second", "third"}, triples)), dataset.Numbers("bit", bits))
}

var (
	syllables = []string{"ba", "dii", "guuu"}
	features  = []string{"consonant", "vowel", "interrupted", "high", "back", "voiced"}
	sounds    = map[string]string{"b": "101001", "d": "101101", "g": "101011", "a": "010011", "i": "010101", "u": "010111"}
)

// Letters is Elman's stream of the syllables ba, dii and guuu, in random order. Its columns
// are "letter" and six features of its sound. The seed is optional.
func Letters(count int, seed ...int) dataset.Table {
	mistake.UnlessWithin("the number of syllables", count, 1, maxChunks)
	stream := random.New(random.Optional(seed))
	letters := strings.Split(strings.Join(lists.Make(count, func(int) string { return oneOf(&stream, syllables) }), ""), "")
	columns := []dataset.Column{dataset.Texts("letter", letters)}
	for j, feature := range features {
		columns = append(columns, dataset.Numbers(feature, lists.Map(letters, func(letter string) int { return int(sounds[letter][j] - '0') })))
	}
	return dataset.New(columns...)
}

const (
	humans     = "man woman boy girl"
	animals    = "cat mouse dog"
	aggressors = "dragon monster lion"
	things     = "book rock car"
	fragile    = "glass plate"
	food       = "cookie bread sandwich"
)

// classes holds the words that may fill each place of a template.
var classes = map[string]string{
	"HUM": humans, "AGRESS": aggressors, "FRAG": fragile, "FOOD": food,
	"ANIM":   humans + " " + animals + " " + aggressors,
	"INANIM": things + " " + fragile + " " + food,
	"intran": "think sleep exist", "tran": "see chase like", "agpat": "move break",
	"percept": "smell see", "destroy": "break smash", "eat": "eat",
}

var templates = []string{
	"HUM eat FOOD", "HUM percept INANIM", "HUM destroy FRAG", "HUM intran", "HUM tran HUM", "HUM agpat INANIM", "HUM agpat",
	"ANIM eat FOOD", "ANIM tran ANIM", "ANIM agpat INANIM", "ANIM agpat", "INANIM agpat",
	"AGRESS destroy FRAG", "AGRESS eat HUM", "AGRESS eat ANIM", "AGRESS eat FOOD",
}

// Sentences is Elman's stream of sentences of two or three words, out of 29, with nothing
// between them. Its one column is "word". The seed is optional.
func Sentences(count int, seed ...int) dataset.Table {
	mistake.UnlessWithin("the number of sentences", count, 1, maxChunks)
	stream := random.New(random.Optional(seed))
	var words []string
	for range count {
		for class := range strings.FieldsSeq(oneOf(&stream, templates)) {
			words = append(words, oneOf(&stream, strings.Fields(classes[class])))
		}
	}
	return dataset.New(dataset.Texts("word", words))
}

// WordClass is some of the words of [Sentences] that belong together.
type WordClass struct {
	Name  string
	Words []string
}

// WordClasses lists the ten classes that a net could discover in [Sentences], the broadest first.
func WordClasses() []WordClass {
	class := func(name string, words ...string) WordClass {
		return WordClass{name, strings.Fields(strings.Join(words, " "))}
	}
	return []WordClass{
		class("nouns", classes["ANIM"], classes["INANIM"]), class("verbs", "think sleep exist see chase like move break smell smash eat"),
		class("animates", classes["ANIM"]), class("inanimates", classes["INANIM"]),
		class("humans", humans), class("animals", animals), class("aggressors", aggressors),
		class("things", things), class("fragile things", fragile), class("food", food),
	}
}

func oneOf(stream *random.Stream, items []string) string { return items[stream.IntN(len(items))] }
