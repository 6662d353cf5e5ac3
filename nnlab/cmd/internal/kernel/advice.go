package kernel

import "regexp"

// advice is what a beginner needs to hear after the compiler's own words. A symptom
// is matched against the errors and the lines that they quote; the first one counts.
var advice = []struct{ symptom, sentence string }{
	{`^expected declaration`, "Statements go below a line that holds only %%. If that line is there, look for one } too many."},
	{`(?s)(assignment mismatch|too many arguments).*\d,\d`, "Write a decimal number with a point, as in 0.5. A comma separates two numbers."},
	{`illegal character U\+(2212|2013)`, "That is a typeset minus sign. Type the - of your keyboard."},
	{`escape sequence`, `Write the name of a file with / in place of \, or put the file beside the notebook and give only its name.`},
	{`curly quotation mark|illegal character U\+201[89CD]|rune literal`, `Put words between straight double quotes, as in "hello".`},
	{`missing ',' before newline`, "Look for a bracket that is not closed. In a list of several lines, the last line needs a comma too."},
	{`missing ',' in composite literal`, "Put commas between the items of a list."},
	{`operator [-+*] not defined on .*Matrix`, "Matrices have .Plus(…), .Minus(…) and .Times(…) in place of +, - and *."},
	{`cannot use nnlab\.Todo|as nnlab\.todo value`, "Remove the line with nnlab.Todo: your own line takes its place."},
	{`undefined: (True|False|TRUE|FALSE)\b`, "Write true and false in small letters."},
	{`undefined: `, "Check the spelling, or run the cells above this one first. If it is a word and not a name, put it in \"quotes\".\n" +
		"A name made below a %% line lasts only for its own cell."},
	{`declared and not used: `, "Go wants every variable to be used: show it with nnlab.Show, or remove it."},
	{`no new variables on left side of :=`, "Write := to make a variable, and = to change one that is already there."},
}

// adviceOn returns the sentence for the errors of a build, or "".
func adviceOn(errors string) string {
	for _, a := range advice {
		if regexp.MustCompile(a.symptom).MatchString(errors) {
			return a.sentence
		}
	}
	return ""
}
