package td

// expect fills in V(t), the reward that is still expected after step t. Before the
// cue it is 0, since nothing says that a trial has begun:
//
//	V(t) = w_(t − cue)
func (l *Learner) expect(v []float64, cue int) {
	clear(v)
	if cue != None {
		copy(v[cue:], l.weights)
	}
}

// compare fills in δ(t), how much better things look than they did a step ago:
//
//	δ(t) = r(t) + γ·V(t) − V(t−1)
func (l *Learner) compare(delta, v []float64, reward int) {
	for t := 1; t < len(v); t++ {
		delta[t] = l.Gamma*v[t] - v[t-1]
	}
	if reward != None {
		delta[reward] += l.RewardSize
	}
}

// learn lets each error correct the expectation of the step before it:
//
//	Δw_(t−1 − cue) = η·δ(t)
func (l *Learner) learn(delta []float64, cue int) {
	if cue == None {
		return
	}
	for t := cue + 1; t < len(delta); t++ {
		l.weights[t-1-cue] += l.Eta * delta[t]
	}
}
