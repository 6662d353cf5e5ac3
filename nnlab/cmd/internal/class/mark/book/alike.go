package book

import (
	"hash/fnv"
	"slices"
)

const (
	fewestWords = 8    // shorter answers agree by chance
	leastAlike  = 0.75 // the share of their pairs of words that near-identical answers have in common
	mostListed  = 3
)

// phrases is the pairs of neighbouring words in a text, hashed and in order. It is nil for a short text.
type phrases []uint64

func phrasesOf(text string) (p phrases) {
	words := wordsOf(text)
	for i := 1; i < len(words) && len(words) >= fewestWords; i++ {
		hash := fnv.New64a()
		hash.Write([]byte(words[i-1] + " " + words[i]))
		p = append(p, hash.Sum64())
	}
	slices.Sort(p)
	return slices.Compact(p)
}

func (p phrases) shared(q phrases) (count int) {
	for len(p) > 0 && len(q) > 0 {
		switch {
		case p[0] < q[0]:
			p = p[1:]
		case p[0] > q[0]:
			q = q[1:]
		default:
			p, q, count = p[1:], q[1:], count+1
		}
	}
	return count
}

// isLike goes by the shorter text, so that padding hides no copy. A third of the longer must be shared too.
func (p phrases) isLike(q phrases) bool {
	shared := float64(p.shared(q))
	return shared > 0 && shared >= leastAlike*float64(min(len(p), len(q))) && 3*shared >= float64(max(len(p), len(q)))
}

// FindAlike notes the written answers that are nearly another's, or the model answer. Partners may agree.
func (c *Class) FindAlike() {
	students := make([][]Student, len(c.Works))
	for _, s := range c.Students {
		if s.Work != NoWork {
			students[s.Work] = append(students[s.Work], s)
		}
	}
	for q, question := range c.Questions {
		if !question.Written {
			continue
		}
		model, all := phrasesOf(question.Model), make([]phrases, len(c.Works))
		for i := range c.Works {
			answer := &c.Works[i].Answers[q]
			all[i] = phrasesOf(answer.Text)
			answer.LikeModel = all[i].isLike(model)
			for j := range i {
				if all[i].isLike(all[j]) && (!names(students[i], students[j]) || !names(students[j], students[i])) {
					answer.addAlike(j)
					c.Works[j].Answers[q].addAlike(i)
				}
			}
		}
	}
}

// names reports whether one of some students names one of the others as a partner.
func names(students, others []Student) bool {
	for _, s := range students {
		for _, other := range others {
			if slices.ContainsFunc(s.Partners, func(partner string) bool { return SameName(partner, other.Name) || SameName(partner, other.Signs) }) {
				return true
			}
		}
	}
	return false
}

func (a *Answer) addAlike(work int) {
	if len(a.Alike) < mostListed {
		a.Alike = append(a.Alike, work)
	} else {
		a.MoreAlike++
	}
}
