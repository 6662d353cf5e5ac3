package report

import (
	"slices"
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

func has(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// wrapped returns a new element round a node that has no parent. The rest are its attributes' keys and values.
func wrapped(n *html.Node, tag atom.Atom, keysAndValues ...string) *html.Node {
	outer := element(tag)
	outer.Attr = attributes(keysAndValues...)
	outer.AppendChild(n)
	return outer
}

func attributes(keysAndValues ...string) (list []html.Attribute) {
	for pair := range slices.Chunk(keysAndValues, 2) {
		list = append(list, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return list
}

func replace(old, with *html.Node) {
	old.Parent.InsertBefore(with, old)
	old.Parent.RemoveChild(old)
}

// all returns the elements of some kinds below n, in a list that changes to the tree leave alone.
func all(n *html.Node, kinds ...atom.Atom) (found []*html.Node) {
	for inner := range n.Descendants() {
		if slices.Contains(kinds, inner.DataAtom) {
			found = append(found, inner)
		}
	}
	return found
}

func set(n *html.Node, key, value string) {
	n.Attr = append(slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }), html.Attribute{Key: key, Val: value})
}
