package macgregor

import "slices"

// byReceiver lists a tract's connections by receiver, for learning, and has room to work in.
type byReceiver struct {
	starts  []int32 // those of receiver i run from starts[i] to starts[i+1]
	links   []link
	live    []link    // those of one receiver whose sender is live
	weights []float64 // of those links
}

type link struct{ sender, place int32 }

func listByReceiver(t *Tract) *byReceiver {
	l := &byReceiver{starts: make([]int32, t.to.Len()+2), links: make([]link, t.Len())}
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
		t.learnOntoFiring()
	}
	if p.HomoLTD > 0 && len(t.from.spikes) > 0 {
		t.learnOntoSilent()
	}
}

func (t *Tract) learnOntoFiring() {
	for j, trace := range t.from.traces {
		t.recent[j] = trace.conductance(t.to.net.time)
	}
	for _, i := range t.to.spikes {
		t.learnOnto(int(i))
	}
}

func (t *Tract) learnOntoSilent() {
	if !t.Params.Normalizing {
		for _, j := range t.from.spikes {
			t.learnFrom(int(j))
		}
		return
	}
	for i, flags := range t.to.flags {
		if flags.Live() && !t.to.fires[i] {
			t.learnOnto(i)
		}
	}
}

// learnFrom changes the weights from a sender that fires to the live receivers that do not.
func (t *Tract) learnFrom(sender int) {
	for place := t.starts[sender]; place < t.starts[sender+1]; place++ {
		if i := t.receivers[place]; !t.to.fires[i] && t.to.flags[i].Live() {
			t.weights[place] = t.Params.learned(t.weights[place], false, true, t.recent[sender])
		}
	}
}

// learnOnto changes the weights onto one receiver, from the senders that are live.
func (t *Tract) learnOnto(receiver int) {
	if t.byReceiver == nil {
		t.byReceiver = listByReceiver(t)
	}
	l, senders := t.byReceiver, t.from
	links := l.links[l.starts[receiver]:l.starts[receiver+1]]
	if len(senders.held) > 0 {
		l.live = slices.DeleteFunc(append(l.live[:0], links...), func(c link) bool { return !senders.flags[c.sender].Live() })
		links = l.live
	}
	l.weights = slices.Grow(l.weights[:0], len(links))
	weights, sum := l.weights[:len(links)], 0.0
	for k, c := range links { // they lie far apart, and a loop this short fetches many at once
		weights[k] = t.weights[c.place]
	}
	for k, c := range links {
		sum += weights[k]
		weights[k] = t.Params.learned(weights[k], t.to.fires[receiver], senders.fires[c.sender], t.recent[c.sender])
	}
	if !t.Params.Normalizing || normalize(weights, sum, t.Params.MaxWeight) {
		for k, c := range links {
			t.weights[c.place] = weights[k]
		}
	}
}
