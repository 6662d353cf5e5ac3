package book

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// wordsOf returns the words of a text in small letters, without accents.
func wordsOf(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Fold returns only the letters and digits of a name.
func Fold(name string) string { return strings.Join(wordsOf(name), "") }

// SameName reports whether two names are one, as "Zoë de Vries", "de Vries, Zoe" and Canvas's "devrieszoë" are.
func SameName(a, b string) bool {
	isTurned := func(words []string, whole string) bool {
		for i := range words {
			if strings.Join(slices.Concat(words[i:], words[:i]), "") == whole {
				return true
			}
		}
		return false
	}
	first, second := wordsOf(a), wordsOf(b)
	return a != "" && a == b || isTurned(first, strings.Join(second, "")) || isTurned(second, strings.Join(first, ""))
}

// SharesWord reports whether a word of a name, longer than "de" or "van", is in another name.
func SharesWord(name, other string) bool {
	words := wordsOf(name)
	return slices.ContainsFunc(words, func(word string) bool {
		return (len(word) > 3 || word == words[0] || word == words[len(words)-1]) && len(word) > 1 && strings.Contains(Fold(other), word)
	})
}

// key is what a student's marks are saved under.
func (s Student) key() string {
	if s.Account.ID != "" {
		return s.Account.Site + " " + s.Account.ID
	}
	return s.Name
}
