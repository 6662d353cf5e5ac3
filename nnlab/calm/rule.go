package calm

// excite gives the nodes of a module their next activations, all from the present
// ones. Noise yields a new number from 0 to 1 each time.
func (p *Params) excite(l *Layer, noise func() float64) {
	var allR, allV float64
	for i, flags := range l.flags {
		if flags.Live() {
			allR += l.r[i]
			allV += l.v[i]
		}
	}
	for i, flags := range l.flags {
		r, v, otherV := l.r[i], l.v[i], allV-l.v[i]
		if flags.Free() {
			l.r[i] = p.NextActivation(r, l.input[i]+p.Down*v+p.Cross*otherV+p.Strange*l.e*noise())
		}
		if flags.Live() {
			l.v[i] = p.NextActivation(v, p.Up*r+p.Flat*otherV)
		}
	}
	l.e = p.NextActivation(l.e, p.AE*l.a) // before A changes
	l.a = p.NextActivation(l.a, p.Low*allR+p.High*allV)
}

// NextActivation is the rule of every node. What is left after decay moves towards 1
// if the net input is positive, and towards 0 if it is negative.
func (p *Params) NextActivation(old, net float64) float64 {
	left := (1 - p.Decay) * old
	if net >= 0 {
		return left + (1-left)*net/(1+net)
	}
	return left + left*net/(1-net)
}

// rate is the learning rate of a module whose E node has activation e.
func (p *Params) rate(e float64) float64 { return p.BaseRate + p.ArousedRate*e }

// learned is the learning rule, for a weight w to an R node that gets input in all.
// The weight grows if its sender is active, and shrinks by what the others send.
func (p *Params) learned(w, rate, receiver, sender, input float64) float64 {
	others := input - w*sender
	w += rate * receiver * ((p.MaxWeight-w)*sender - p.Rivalry*w*others)
	if w < 0 { // quicker than min and max, which mind NaN
		return 0
	} else if w > p.MaxWeight {
		return p.MaxWeight
	}
	return w
}

// Criterion is the activation that the winner, and no other R node, must reach.
const Criterion = 0.1

// NoWinner stands for the winner while none or several R nodes reach the [Criterion].
const NoWinner = -1

// Winner returns the R node that has won the competition, or [NoWinner].
func (l *Layer) Winner() int {
	winner := NoWinner
	for i, r := range l.r {
		if r >= Criterion && l.flags[i].Live() {
			if winner != NoWinner {
				return NoWinner
			}
			winner = i
		}
	}
	return winner
}
