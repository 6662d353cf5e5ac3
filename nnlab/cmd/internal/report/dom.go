package report

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// parse returns a div that holds a fragment of HTML.
func parse(fragment string) *html.Node {
	root := element(atom.Div)
	nodes, err := html.ParseFragment(strings.NewReader(fragment), root)
	if err != nil { // it is nested too deeply, so show it as text
		return parse("<pre>" + html.EscapeString(fragment) + "</pre>")
	}
	for _, n := range nodes {
		root.AppendChild(n)
	}
	return root
}

func markup(n *html.Node) string {
	var text strings.Builder
	_ = html.Render(&text, n) // writing to memory does not fail
	return text.String()
}

func element(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}

func clone(n *html.Node) *html.Node {
	twin := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Attr: n.Attr}
	for child := range n.ChildNodes() {
		twin.AppendChild(clone(child))
	}
	return twin
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
