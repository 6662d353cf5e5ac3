package cells

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A repair is a slip that beginners make, and how it is mended. Its sentence is given
// only if the line can be read after that mending, so the advice is never a guess.
type repair struct {
	slip     string // compiled only when needed, since each start of the nnlab program would wait for it
	mended   string
	sentence string
}

func mend(slip, mended, sentence string) repair {
	return repair{"(?m)" + slip, mended, sentence}
}

const (
	backquotes = "a drawing of several lines goes between backquotes, the ` that is on most keyboards under Esc"
	quotes     = `words go between straight double quotes, as in "hello"`
	loop       = "a loop is written as for i := range 10 { or as for _, item := range list {, and ends with }"
	list       = "a list is written with its kind and braces, as in []float64{1, 2, 3}"
	word       = `\pL[\pL\pN]*(?:['’-]\pL+)*`
	words      = word + `(?: +` + word + `)+`
)

var repairs = []repair{
	mend(`['"‘’“”´]+([-#.\s01]*\n[-#.\s01]*)['"‘’“”´]+`, "`$1`", backquotes),
	mend(`\(\s*([#.][#.\s]*)\)`, "(`$1`)", backquotes),
	mend(`[“”„]`, `"`, "this line has a curly quotation mark: "+quotes),
	mend(`['‘’´]+`, `"`, "this line has single quotation marks: "+quotes),
	mend(`[−–—]`, "-", "this line has a typeset minus sign or dash: type the - of your keyboard"),
	mend(`[×·]`, "*", "to multiply, write *"),
	mend(`÷`, "/", "to divide, write /"),
	mend(`[≤≥≠]|=<|=>|<>|===|~=`, "==", "to compare, write ==, !=, <, >, <= or >="),
	mend(`\\`, "/", `write the name of a file with / in place of \, or put the file beside the notebook and give only its name`),
	mend(`(^|\s)#+ *[\pL\pN].*`, "", "a comment starts with //, not with #"),
	mend(`\}\s*\n\s*else`, "} else", "else goes on the same line as the } before it: } else {"),
	mend(`\b(elif|elsif|elseif)\b`, "else if", "Go writes this as else if"),
	mend(`(\S)\s*\n\s*\{`, "$1 {", "the { goes at the end of the line before it, not on a line of its own"),
	mend(`\b(if\b[^=;\n]*[^=:!<>])=([^=])`, "$1==$2", "to compare two things, write ==; a single = gives a variable a new value"),
	mend(`\bwhile\b`, "for", "Go has no while: write for in its place"),
	mend(`\bfor\s*\(?\s*(\w+) +in +[^{\n]*\{`, "for _, $1 := range x {", loop),
	mend(`\bfor +\w+ +in +.*:[ \t]*$`, "for {}", loop),
	mend(`\b(\w+ *:=) *\w+ *:=`, "$1", "this line has := twice: remove one, with the name before it"),
	mend(`\bfor\s*\((.*;.*)\)\s*\{`, "for $1 {", "a for has no round brackets after it"),
	mend(`^(\s*(?:if|for)\b.*):[ \t]*$`, "$1 {}", "the lines under an if or a for go between { and }, with no colon"),
	mend(`(\S)\s*\n\s*\.(\pL)`, "$1.\n$2", "when calls are chained over several lines, the dot goes at the end of a line, not at the start"),
	mend(`([=(,]\s*)(\[[^=\n]*\]|\{[^=\n]*\})(\s*[,)]|[ \t]*(//.*)?$)`, "${1}x$3", list),
	mend(`(\[\]\w+)\(([^()]*)\)|(\[\]\w+)\[([^][]*)\]`, "$1$3{$2$4}", list),
	mend(`(\[\w+) *, *(\w+\])`, "$1][$2", "a row and a column each get their own brackets, as in weights[1][2]"),
	mend(`\b(if\b.*?)\b(?:and|or)\b`, "$1&&", "write && for and, and || for or"),
	mend(`\b(if +)not\b`, "$1!", "write ! for not"),
	mend(`(= *)(`+words+`)([ \t]*(//.*)?$)`, `$1"$2"$3`, `words go between double quotes: "$2"`),
	mend(`([(,{] *)(`+words+`)( *[,)}])`, `$1"$2"$3`, `if $2 is text, it goes between double quotes, as in "$2"; if these are names, they need commas between them`),
	mend(`([\d"}])(?: +(?:-?[\d.]+|"[^"\n]*"|\{[^{}\n]*\}))+`, "$1", "put commas between the items"),
	mend(`([^,{(\s])[ \t]*(//.*)?\n(\s*[-)}{"\d])`, "$1,\n$3", "in a list of several lines, each line ends with a comma, the last one too"),
	mend(`\b(\d+) ?(\pL)`, "$1*$2", "a name cannot start with a digit; to multiply, write *"),
	mend(`\bvar +(\w+) *:=`, "var $1 =", "write either var x = 1 or x := 1"),
	mend(`\b(?:def|function) +(\w+)`, "func $1", "a function starts with func"),
}

// explainSyntax returns the sentence for a slip in code.
func explainSyntax(code string, first slip) string {
	from := strings.LastIndexByte(code[:first.offset], '\n') + 1
	line, _, _ := strings.Cut(code[from:], "\n")
	for _, r := range repairs {
		if match := r.tryOn(code, from, from+len(line)); match != nil && !first.isPlain {
			return string(regexp.MustCompile(r.slip).ExpandString(nil, r.sentence, code, match))
		}
	}
	switch {
	case first.isPlain:
		return first.message
	case first.message == "string literal not terminated":
		return `a " has no partner: words start and end with one, on the same line`
	case first.message == "raw string literal not terminated":
		return "a ` has no partner: a drawing starts and ends with one"
	}
	return "Go cannot read this line (" + first.message + ")"
}

// tryOn mends the line between two offsets. If that leaves no slip there, it returns the first thing that it mended.
func (r repair) tryOn(code string, from, to int) (firstMatch []int) {
	slip := regexp.MustCompile(r.slip)
	matches := slices.DeleteFunc(slip.FindAllStringSubmatchIndex(code, -1), func(match []int) bool { return match[1] <= from || match[0] > to })
	if len(matches) == 0 {
		return nil
	}
	var mended []byte
	copied := 0
	for _, match := range matches {
		mended = slip.ExpandString(append(mended, code[copied:match[0]]...), r.mended, code, match)
		copied = match[1]
	}
	from, to = min(from, matches[0][0]), len(mended)+max(0, to-copied)
	_, next := parse(string(mended) + code[copied:])
	// A bracket that has lost its partner shows that the repair took too much.
	if next != nil && (next.isPlain || from <= next.offset && next.offset <= to) {
		return nil
	}
	return matches[0]
}

// percentage finds 10%, which Go would take for the remainder after dividing by what follows.
func percentage(lexemes []lexeme) *slip {
	for i := 1; i < len(lexemes); i++ {
		number, sign := lexemes[i-1], lexemes[i]
		if sign.kind != token.REM || number.kind != token.INT && number.kind != token.FLOAT {
			continue
		}
		if i+1 == len(lexemes) || nesting[lexemes[i+1].kind] < 0 || lexemes[i+1].kind == token.COMMA || lexemes[i+1].line > sign.line {
			return &slip{sign.offset, "Go has no percentages: write a share, so 0.1 for 10% and 1 for 100%", true}
		}
	}
	return nil
}

var closerOf = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// unpairedBracket finds a bracket without a partner. Go itself would notice that only lines later.
func unpairedBracket(code string, lexemes []lexeme) *slip {
	var open []lexeme
	var suspect *lexeme // a { whose } is indented less than it is, and so may be another's
	for _, l := range lexemes {
		switch last := len(open) - 1; {
		case nesting[l.kind] > 0:
			open = append(open, l)
		case nesting[l.kind] == 0:
		case last >= 0 && closerOf[open[last].kind] == l.kind:
			if suspect == nil && l.kind == token.RBRACE && indentAt(code, l.offset) < indentAt(code, open[last].offset) {
				suspect = new(open[last])
			}
			open = open[:last]
		case last >= 0 && surplusOf(closerOf[open[last].kind], lexemes) < 0:
			return unclosed(open[last])
		default:
			return &slip{l.offset, fmt.Sprintf("a %s closes nothing: it is one too many, or the bracket that opens it is missing", l.kind), true}
		}
	}
	switch {
	case len(open) == 0:
		return nil
	case suspect != nil && open[len(open)-1].kind == token.LBRACE:
		return unclosed(*suspect)
	}
	return unclosed(open[len(open)-1])
}

func unclosed(bracket lexeme) *slip {
	return &slip{bracket.offset, fmt.Sprintf("a %s is missing: the %s on this line is never closed", closerOf[bracket.kind], bracket.kind), true}
}

// surplusOf counts how many more there are of a closing bracket than of its partner.
func surplusOf(closer token.Token, lexemes []lexeme) (surplus int) {
	for _, l := range lexemes {
		if l.kind == closer || closerOf[l.kind] == closer {
			surplus -= nesting[l.kind]
		}
	}
	return surplus
}

func indentAt(code string, offset int) int {
	line := code[strings.LastIndexByte(code[:offset], '\n')+1:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(strings.ReplaceAll(indent, "\t", "    "))
}
