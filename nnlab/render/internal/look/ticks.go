package look

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// Ticks returns round values along the axis, or its names, with no more than about most labels.
// A minor tick has no label.
func (a Axis) Ticks(most int) []plot.Tick {
	most = max(most, 2)
	switch {
	case len(a.Names) > 0:
		return a.namedTicks(most)
	case a.Log && a.Max/a.Min >= 8:
		return a.logTicks(most)
	}
	return a.linearTicks(most)
}

func (a Axis) namedTicks(most int) (ticks []plot.Tick) {
	count := float64(len(a.Names))
	first, last := int(min(max(math.Ceil(a.Min), 0), count)), int(min(max(math.Floor(a.Max), -1), count-1))
	for i := first; i <= last; i += (last - first + most) / most {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: a.Names[i]})
	}
	return ticks
}

// linearTicks takes the smallest step of 1, 2 or 5 times a power of ten that gives
// no more than most ticks, unless that leaves fewer than two.
func (a Axis) linearTicks(most int) []plot.Tick {
	exponent := int(math.Floor(math.Log10(a.Max/float64(most+1) - a.Min/float64(most+1))))
	if a.Whole && math.Floor(a.Max) >= math.Ceil(a.Min) {
		exponent = max(exponent, 0)
	}
	var finer []plot.Tick
	for ; ; exponent++ {
		for _, factor := range []float64{1, 2, 5} {
			ticks := a.multiples(factor, exponent)
			if len(ticks) < 2 && finer != nil {
				return finer
			} else if len(ticks) <= most {
				return ticks
			}
			finer = ticks
		}
	}
}

// multiples returns a tick at each multiple of factor × 10^exponent.
func (a Axis) multiples(factor float64, exponent int) []plot.Tick {
	const slack = 1e-9
	step := factor * math.Pow10(exponent)
	largest := max(math.Abs(a.Min), math.Abs(a.Max))
	var ticks []plot.Tick
	for k := math.Ceil(a.Min/step - slack); k <= a.Max/step+slack; k++ {
		v := min(max(k*step, a.Min), a.Max)
		label := decimal(v, max(0, -exponent))
		switch {
		case k == 0 && (largest >= 1e7 || largest < 1e-3):
			label = "0"
		case k == 0:
			label = decimal(0, max(0, -exponent))
		case largest >= 1e7 && exponent >= 5 || largest >= 1e15 || largest < 1e-3:
			label = scientific(v)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: label})
	}
	return grouped(ticks)
}

// logTicks labels powers of ten, with 2 and 5 between them if there are few.
func (a Axis) logTicks(most int) []plot.Tick {
	decades := math.Log10(a.Max) - math.Log10(a.Min)
	every := int(math.Ceil(decades / float64(most)))
	labelled := []int{1}
	if decades < 2 || 3*decades <= float64(most) {
		labelled = []int{1, 2, 5}
	}
	var ticks []plot.Tick
	for exponent := int(math.Floor(math.Log10(a.Min))); exponent <= int(math.Ceil(math.Log10(a.Max))); exponent++ {
		for factor := 1; factor <= 9 && exponent%every == 0; factor++ {
			tick := plot.Tick{Value: float64(factor) * math.Pow10(exponent)}
			switch {
			case tick.Value < a.Min*(1-1e-9) || tick.Value/(1+1e-9) > a.Max || factor > 1 && decades > 6:
				continue
			case !slices.Contains(labelled, factor):
			case a.Min > 1e-4 && a.Max < 1e6:
				tick.Label = decimal(tick.Value, max(0, -exponent))
			default:
				tick.Label = strings.TrimPrefix(scientific(tick.Value), "1×")
			}
			tick.Value = min(max(tick.Value, a.Min), a.Max)
			ticks = append(ticks, tick)
		}
	}
	return grouped(ticks)
}

// grouped gives labels commas between their thousands, unless all of them could be years.
func grouped(ticks []plot.Tick) []plot.Tick {
	if slices.ContainsFunc(ticks, func(t plot.Tick) bool { return t.Label != "" && (t.Value < 1000 || t.Value > 2200) }) {
		for i := range ticks {
			ticks[i].Label = withCommas(ticks[i].Label)
		}
	}
	return ticks
}

func withCommas(number string) string {
	unsigned := strings.TrimPrefix(number, "−")
	start, end := len(number)-len(unsigned), len(number)-len(strings.TrimLeft(unsigned, "0123456789"))
	for at := end - 3; at > start; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// decimal writes v in full.
func decimal(v float64, decimals int) string {
	return Minus(strconv.FormatFloat(v+0, 'f', decimals, 64))
}

func scientific(v float64) string {
	digits, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', 13, 64), "e")
	raised := strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}, strings.Replace(strings.TrimPrefix(strings.TrimPrefix(power, "+"), "0"), "-0", "-", 1))
	return Minus(strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")) + "×10" + raised
}

// Minus gives a written number a true minus sign.
func Minus(number string) string { return strings.ReplaceAll(number, "-", "−") }
