package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	placeholder = regexp.MustCompile(`@@\d+@@`)
	mathsSign   = regexp.MustCompile(`\$\$?|(?i:\\(?:begin|end)\{[a-z]*\*?\})|\\?[{}]|\\\$|\\\\[][()]|\n\s*|@@\d+@@`)
)

// liftMaths puts a placeholder for each formula, which Markdown then leaves alone.
func liftMaths(source string) (rest string, maths []string) {
	var out strings.Builder
	plain := withoutDollarsInCode(source)
	done, searched := 0, 0
	for {
		sign := mathsSign.FindStringIndex(plain[searched:])
		if sign == nil {
			return out.String() + source[done:], maths
		}
		start, end := searched+sign[0], searched+sign[1]
		opening, found := plain[start:end], plain[start] == '@' // a typed placeholder is lifted too
		if closing := closingOf(opening); closing != "" {
			var length int
			length, found = formulaLength(plain[end:], closing)
			end += length
		}
		if found {
			formula := source[start:end]
			if strings.HasPrefix(opening, `\\`) { // Markdown's \\( is TeX's \(
				formula = formula[1:len(formula)-2] + formula[len(formula)-1:]
			}
			fmt.Fprintf(&out, "%s@@%d@@", source[done:start], len(maths))
			maths, done = append(maths, formula), end
		}
		searched = end
	}
}

// closingOf returns what ends the formula that a sign opens, or "" if it opens none.
func closingOf(opening string) string {
	if name, ok := strings.CutPrefix(opening, `\begin`); ok {
		return `\end` + name
	}
	return map[string]string{"$": "$", "$$": "$$", `\\(`: `\\)`, `\\[`: `\\]`}[opening]
}

// formulaLength finds the closing sign that is outside all braces, or else the paragraph's
// last. If there is none, it returns the length of the paragraph.
func formulaLength(text, closing string) (length int, found bool) {
	braces, at := 0, 0
	for sign := mathsSign.FindStringIndex(text); sign != nil; sign = mathsSign.FindStringIndex(text[at:]) {
		word := text[at+sign[0] : at+sign[1]]
		at += sign[1]
		switch {
		case word == closing && braces == 0:
			return at, true
		case word == closing:
			length, found = at, true
		case word == "{":
			braces++
		case word == "}":
			braces = max(braces-1, 0)
		case strings.Count(word, "\n") > 1 && found:
			return length, true
		case strings.Count(word, "\n") > 1:
			return at, false
		}
	}
	if found {
		return length, true
	}
	return len(text), false
}

var (
	fenceStart = regexp.MustCompile("^(```+|~~~+)[^`]*$")
	backticks  = regexp.MustCompile("`+")
)

// withoutDollarsInCode returns a text of the same length, in which code starts no formula.
func withoutDollarsInCode(source string) string {
	hidden := func(code string) string { return strings.ReplaceAll(code, "$", "S") }
	lines := strings.Split(source, "\n")
	for i := 0; i < len(lines); i++ {
		for end := endOfFence(lines, i); i < end; i++ {
			lines[i] = hidden(lines[i])
		}
		line, runs := lines[i], backticks.FindAllStringIndex(lines[i], -1)
		for len(runs) > 0 {
			open := runs[0]
			runs = runs[1:]
			if strings.HasSuffix(line[:open[0]], `\`) {
				continue
			}
			if n := slices.IndexFunc(runs, func(run []int) bool { return run[1]-run[0] == open[1]-open[0] }); n >= 0 {
				line = line[:open[1]] + hidden(line[open[1]:runs[n][0]]) + line[runs[n][0]:]
				runs = runs[n+1:]
			}
		}
		lines[i] = line
	}
	return strings.Join(lines, "\n")
}

// endOfFence returns the line that closes the fenced code that a line starts, or that line itself.
func endOfFence(lines []string, start int) int {
	fence := fenceStart.FindStringSubmatch(lines[start])
	if fence == nil {
		return start
	}
	return start + 1 + slices.IndexFunc(lines[start+1:], func(line string) bool {
		more, ok := strings.CutPrefix(line, fence[1])
		return ok && strings.Trim(more, "`") == ""
	})
}
