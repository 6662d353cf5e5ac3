package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// labelColumn is the column of [Task.LabelBy], or else the one that a guess picks
// from those that the task does not use. It is -1 if there is none.
func (t Task) labelColumn(rank func(c Column, first bool) int) int {
	if t.label != "" {
		return t.table.position(t.label)
	}
	best, bestRank := -1, 0
	for j, c := range t.table.columns {
		if c.Doubt != "" || slices.Contains(t.inputs, c.Name) || slices.Contains(t.outputs, c.Name) {
			continue
		}
		if r := rank(c, j == 0); r > bestRank {
			best, bestRank = j, r
		}
	}
	return best
}

// rankAsClass takes any text, since a map is best labelled with what its cases share.
func rankAsClass(c Column, _ bool) int {
	if c.IsText() {
		return 1
	}
	return 0
}

var (
	people  = strings.Fields("participant subject subj respondent student person patient case pp ppn deelnemer proefpersoon")
	serials = []string{"", "id", "nr", "no", "num", "number", "nummer", "code", "#"}
)

// identifies is true of a heading such as "participant", "Subject_nr", "ResponseId" or "name".
func identifies(heading string) bool {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return strings.ContainsRune(" _.-", r) })
	if len(words) == 0 {
		return false
	}
	joined := strings.Join(words, "")
	numbersPeople := slices.ContainsFunc(people, func(person string) bool {
		rest, found := strings.CutPrefix(joined, person)
		return found && slices.Contains(serials, rest)
	})
	stem := strings.TrimSuffix(strings.TrimSuffix(heading, "ID"), "Id")
	endsInID := stem != heading && stem != "" && unicode.IsLower(rune(stem[len(stem)-1]))
	return numbersPeople || endsInID || slices.Contains([]string{"nr", "no", "#"}, joined) ||
		slices.Contains([]string{"id", "pid", "name", "naam"}, words[len(words)-1])
}

// rankAsName prefers a column that tells the cases apart, so a participant's
// number comes before a gender.
func rankAsName(c Column, first bool) int {
	named := identifies(c.Name)
	serial := (named || first) && c.isWhole()
	if !c.IsText() && !serial {
		return 0
	}
	const most = 0.9 // two people may share a name
	distinct := float64(len(c.distinct())) >= most*float64(c.Len())
	switch {
	case distinct && named && c.IsText():
		return 5
	case distinct && (named || c.IsText()):
		return 4
	case named:
		return 3
	case distinct:
		return 2
	}
	return rankAsClass(c, first)
}

func (c Column) isWhole() bool {
	return !slices.ContainsFunc(c.numbers, func(v float64) bool { return v != math.Round(v) })
}
