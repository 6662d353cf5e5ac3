package macgregor

// A learner lists a tract's connections by receiver, and has room to work in.
type learner struct {
	starts  []int32 // those of receiver i run from starts[i] to starts[i+1]
	links   []link
	recent  []float64 // of each sender, in this step
	changed []float64 // the new weights of one receiver
}

type link struct{ sender, place int32 }

func newLearner(t *Tract) *learner {
	l := &learner{starts: make([]int32, t.to.Len()+2), links: make([]link, t.Len()), recent: make([]float64, t.from.Len())}
	for _, i := range t.receivers {
		l.starts[i+2]++
	}
	for i := 2; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	for j := range int32(t.from.Len()) {
		for place := t.starts[j]; place < t.starts[j+1]; place++ {
			next := &l.starts[t.receivers[place]+1]
			l.links[*next] = link{j, place}
			*next++
		}
	}
	return l
}

// learn visits only the weights that the spikes of this step can change.
func (t *Tract) learn() {
	p := &t.Params
	if (p.LTP > 0 || p.HeteroLTD > 0) && len(t.to.spikes) > 0 {
		for j, trace := range t.from.traces {
			t.byReceiver().recent[j] = trace.conductance(t.to.net.time)
		}
		for _, i := range t.to.spikes {
			t.learnOnto(int(i))
		}
	}
	if p.HomoLTD > 0 && len(t.from.spikes) > 0 {
		t.learnOntoSilent()
	}
}

func (t *Tract) byReceiver() *learner {
	if t.learner == nil {
		t.learner = newLearner(t)
	}
	return t.learner
}

func (t *Tract) learnOntoSilent() {
	silent := func(i int) bool { return !t.to.fires[i] && t.to.flags[i].Live() }
	if t.Params.Normalizing {
		for i := range t.to.Len() {
			if silent(i) {
				t.learnOnto(i)
			}
		}
		return
	}
	for _, j := range t.from.spikes {
		for place := t.starts[j]; place < t.starts[j+1]; place++ {
			if silent(int(t.receivers[place])) {
				t.weights[place] = t.Params.learned(t.weights[place], false, true, 0)
			}
		}
	}
}

// learnOnto changes the weights onto one receiver, from the senders that are live.
func (t *Tract) learnOnto(receiver int) {
	l, senders := t.byReceiver(), t.from
	links, changed, sum := l.links[l.starts[receiver]:l.starts[receiver+1]], l.changed[:0], 0.0
	for _, c := range links {
		if senders.flags[c.sender].Live() {
			sum += t.weights[c.place]
			changed = append(changed, t.Params.learned(t.weights[c.place], t.to.fires[receiver], senders.fires[c.sender], l.recent[c.sender]))
		}
	}
	if l.changed = changed; t.Params.Normalizing && !normalize(changed, sum, t.Params.MaxWeight) {
		return
	}
	for _, c := range links {
		if senders.flags[c.sender].Live() {
			t.weights[c.place], changed = changed[0], changed[1:]
		}
	}
}
