package rescorla

// learn is one trial. All cues that are present share one surprise, which is
// found before any of them changes:
//
//	ΔV_i = α_i·β·(λ − ΣV)
func (l *Learner) learn(present []int, lambda float64) (surprise float64) {
	expected := 0.0
	for _, i := range present {
		expected += l.strengths[i]
	}
	surprise = lambda - expected
	for _, i := range present {
		l.strengths[i] += l.saliences[i] * l.Beta * surprise
	}
	return surprise
}
