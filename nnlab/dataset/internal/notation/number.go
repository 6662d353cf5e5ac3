package notation

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Number is a cell read as an amount.
type Number struct {
	Value   float64
	Decimal byte // '.' or ',' if the cell shows which is its decimal mark
	Unsure  bool // as 1.234 is: Value takes the mark as decimal, but it may group thousands
	Unit    rune // '%', a currency sign, or 0
}

// exactDigits is how many digits a float64 always holds. Longer whole numbers are codes.
const exactDigits = 15

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// ParseNumber reads a trimmed cell as an amount. 12% is 0.12. A whole number
// with a leading zero is a code, not an amount.
func ParseNumber(cell string) (Number, bool) {
	if n, ok := parseShort(cell); ok {
		return n, true
	}
	// Programs write 17 digits with a point. Go would also take those as hexadecimal.
	if len(cell) > exactDigits && strings.IndexByte(cell, '.') > 0 && cell[1]|0x20 != 'x' && cell[2]|0x20 != 'x' {
		if value, err := strconv.ParseFloat(cell, 64); err == nil {
			return Number{Value: value, Decimal: '.'}, true
		}
	}
	return parseFormatted(cell)
}

// parseShort is the quick way through nearly every cell: up to 15 digits, with
// at most a minus and one mark between them.
func parseShort(cell string) (n Number, ok bool) {
	digits, negative := strings.CutPrefix(cell, "-")
	if len(digits) == 0 || len(digits) > exactDigits {
		return n, false
	}
	whole, mantissa := len(digits), int64(0)
	for i := range len(digits) {
		switch c := digits[i]; {
		case c-'0' <= 9:
			mantissa = 10*mantissa + int64(c-'0')
		case (c == '.' || c == ',') && n.Decimal == 0 && i > 0 && i < len(digits)-1:
			n.Decimal, whole = c, i
		default:
			return n, false
		}
	}
	if negative {
		mantissa = -mantissa
	}
	decimals := max(0, len(digits)-whole-1)
	n.Value, n.Unsure = float64(mantissa)/powersOfTen[decimals], couldBeThousands(digits[:whole], decimals)
	return n, digits[0] != '0' || whole == 1
}

func couldBeThousands(whole string, decimals int) bool {
	return decimals == 3 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
}

func parseFormatted(cell string) (n Number, ok bool) {
	if first, _ := utf8.DecodeRuneInString(cell); cell == "" || cell == "." || unicode.IsLetter(first) && first|0x20 != 'i' {
		return n, false
	}
	if utf8.RuneCountInString(cell) < len(cell) {
		cell = typography.Replace(width.Fold.String(cell))
	}
	bare, negative, unit := cutSignAndUnit(cell)
	switch {
	case strings.EqualFold(bare, "inf"), strings.EqualFold(bare, "infinity"):
		n.Value, ok = math.Inf(1), true
	case bare == "": // € - is nought in Excel's accounts
		ok = negative && unit != 0 && unit != '%'
	default:
		n, ok = parseBare(bare, unit == '%')
	}
	n.Unit = unit
	if negative {
		n.Value = 0 - n.Value
	}
	return n, ok
}

var typography = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "‑", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

// cutSignAndUnit takes off a sign and a unit, on either side, and an accountant's brackets.
func cutSignAndUnit(cell string) (bare string, negative bool, unit rune) {
	signed := false
	if sign, size := utf8.DecodeRuneInString(cell); unicode.Is(unicode.Sc, sign) { // which may stand outside the brackets
		cell, unit = strings.TrimLeft(cell[size:], " "), sign
	}
	if (len(cell) > len("(12)") || unit != 0 && len(cell) > 2) && cell[0] == '(' && cell[len(cell)-1] == ')' { // a shorter one is a footnote's mark
		cell, signed, negative = cell[1:len(cell)-1], true, true
	}
	if strings.HasSuffix(cell, ",-") || strings.HasSuffix(cell, ".-") { // a round price
		cell = cell[:len(cell)-1] + "00"
	}
	takes := func(r rune, leading bool) bool {
		switch {
		case !signed && (r == '-' || r == '+' && leading):
			signed, negative = true, r == '-'
		case unit == 0 && (r == '%' && !leading || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r)):
			unit = r
		default:
			return r == ' '
		}
		return true
	}
	cell = strings.TrimLeftFunc(cell, func(r rune) bool { return takes(r, true) })
	signed = signed || !mayEndInMinus(cell, unit)
	return strings.TrimRightFunc(cell, func(r rune) bool { return takes(r, false) }), negative, unit
}

// mayEndInMinus is true only of money, as in 12,50-. 7- and 7.5- are school marks.
func mayEndInMinus(cell string, unit rune) bool {
	hasCents := strings.LastIndexAny(cell, ".,") == max(len(cell)-len(",50-"), 0)
	return len(cell) > 2 && (unit != 0 || hasCents)
}

// parseBare reads digits with their marks and exponent.
func parseBare(bare string, percent bool) (n Number, ok bool) {
	exponent := 0
	e := strings.IndexAny(bare, "eE")
	if e >= 0 {
		power, err := strconv.ParseInt(bare[e+1:], 10, 16)
		if err != nil {
			return n, false
		}
		bare, exponent = bare[:e], int(power)
	}
	whole, fraction := bare, ""
	if at := strings.LastIndexAny(bare, ".,"); at >= 0 && strings.IndexByte(bare, bare[at]) == at {
		whole, fraction, n.Decimal = bare[:at], bare[at+1:], bare[at]
		n.Unsure = e < 0 && IsDigits(whole) && couldBeThousands(whole, len(fraction))
	}
	whole, grouping, ok := ungroup(whole)
	if n.Decimal == 0 && (grouping == '.' || grouping == ',') {
		n.Decimal = '.' + ',' - grouping // the other mark
	}
	isCode := len(whole) > 1 && whole[0] == '0' && fraction == "" || len(whole) > exactDigits && n.Decimal == 0 && e < 0
	if !ok || isCode || strings.HasSuffix(bare, ",") || !IsDigits(fraction) {
		return n, false
	}
	if percent {
		exponent -= 2
	}
	var buffer [48]byte
	plain := append(append(append(append(buffer[:0], whole...), '.'), fraction...), 'e')
	value, err := strconv.ParseFloat(string(strconv.AppendInt(plain, int64(exponent), 10)), 64)
	n.Value = value
	return n, err == nil
}

// ungroup takes out the marks between groups of three digits.
func ungroup(whole string) (digits string, grouping byte, ok bool) {
	if IsDigits(whole) {
		return whole, 0, true
	}
	first := strings.IndexAny(whole, ".,' ")
	if first < 1 || first > 3 || whole[0] == '0' || (len(whole)-first)%4 != 0 {
		return "", 0, false
	}
	digits = whole[:first]
	for i := first; i < len(whole) && len(digits) <= exactDigits; i += 4 {
		if whole[i] != whole[first] {
			return "", 0, false
		}
		digits += whole[i+1 : i+4]
	}
	return digits, whole[first], IsDigits(digits) && len(digits) <= exactDigits
}

// SecondOption returns 10 for 1,10, and 0 for a number that cannot be two ticked options
// of a question. A survey numbers those from 1, and lists them in order.
func SecondOption(cell string) int {
	const mostOptions = 30
	before, after, _ := strings.Cut(cell, ",")
	first, _ := strconv.Atoi(before)
	second, _ := strconv.Atoi(after)
	if first < 1 || second <= first || second > mostOptions || after[0] == '0' {
		return 0
	}
	return second
}

// IsDigits reports whether text has nothing but digits.
func IsDigits(text string) bool { return strings.TrimLeft(text, "0123456789") == "" }
