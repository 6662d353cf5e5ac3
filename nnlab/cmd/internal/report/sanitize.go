package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tags maps each element that Markdown may hold to the one that pandoc gets. Those
// under "" are dropped with all that is in them.
var tags = func() map[string]string {
	table := map[string]string{}
	for tag := range strings.FieldsSeq(`a b blockquote br code col colgroup dd del dl dt em h1 h2 h3 h4 h5 h6 hr i img input ins kbd li
		mark ol p pre q s small strong sub sup svg table caption tbody td tfoot th thead tr u ul`) {
		table[tag] = tag
	}
	for to, from := range map[string]string{
		"div": `address article aside center details div fieldset figcaption figure footer form header hgroup legend main nav
			section summary body head html`,
		"span": `abbr acronym audio bdi bdo big button canvas data font label math meter nobr output progress select span time video`,
		"em":   `cite dfn var`,
		"code": `samp tt`,
		"s":    `strike`,
		"":     `area embed iframe link meta object option script source style textarea track wbr`,
	} {
		for tag := range strings.FieldsSeq(from) {
			table[tag] = to
		}
	}
	return table
}()

var (
	keptAttributes = strings.Fields("align alt bgcolor color colspan height href id name rowspan src start style title type width")
	lonelyWords    = strings.Fields("allowfullscreen autoplay border checked controls disabled hidden loop muted nowrap open reversed")
	language       = regexp.MustCompile(`^language-\w+$`)
	hiding         = regexp.MustCompile(`display\s*:\s*none`)
	reachingOut    = regexp.MustCompile(`(?i)url|image|position|\\`)
)

// withFalseTagsAsText escapes what only looks like a tag, as in "a<b and b>c" or "<my answer>".
// JupyterLab hides that, but a report must lose none of a student's words.
func withFalseTagsAsText(page string) string {
	var out strings.Builder
	foreign := 0 // how deep within SVG or MathML, which have their own tags
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		raw := string(z.Raw())
		t := z.Token()
		isForeign := t.DataAtom == atom.Svg || t.DataAtom == atom.Math
		switch {
		case t.Type == html.StartTagToken && isForeign:
			foreign++
		case t.Type == html.EndTagToken && isForeign:
			foreign--
		case foreign > 0, t.Type == html.TextToken, t.Type == html.CommentToken, t.Type == html.DoctypeToken:
		case !isTag(t, raw):
			z.NextIsNotRawText()
			raw = html.EscapeString(raw)
		}
		out.WriteString(raw)
	}
	return out.String()
}

func isTag(t html.Token, raw string) bool {
	_, known := tags[t.Data]
	isWord := func(a html.Attribute) bool { return !slices.Contains(lonelyWords, a.Key) }
	return known && (strings.Contains(raw, "=") || !slices.ContainsFunc(t.Attr, isWord))
}

// sanitize leaves only what shows, cannot run, and has a meaning to pandoc.
func sanitize(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		tag, known := tags[n.Data]
		switch {
		case n.Type == html.TextNode, n.DataAtom == atom.Svg: // which becomes a picture
		case n.Type != html.ElementNode, known && tag == "", has(n, "hidden"), hiding.MatchString(attribute(n, "style")):
			parent.RemoveChild(n)
		case n.DataAtom == atom.Input:
			replace(n, textNode(tickBox(n)))
		default:
			if n.DataAtom == atom.Center {
				n.Attr = append(n.Attr, html.Attribute{Key: "style", Val: "text-align:center"})
			}
			n.Data, n.Namespace = cmp.Or(tag, "span"), ""
			n.DataAtom = atom.Lookup([]byte(n.Data))
			n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return !isHarmless(a) })
			sanitize(n)
		}
	}
}

func isHarmless(a html.Attribute) bool {
	switch a.Key {
	case "class":
		return language.MatchString(a.Val) || ignoresMaths.MatchString(a.Val)
	case "style":
		return !reachingOut.MatchString(a.Val)
	}
	return slices.Contains(keptAttributes, a.Key)
}

func tickBox(input *html.Node) string {
	switch {
	case attribute(input, "type") != "checkbox":
		return attribute(input, "value")
	case has(input, "checked"):
		return "☒"
	}
	return "☐"
}
