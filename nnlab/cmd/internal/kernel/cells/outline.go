package cells

import (
	"go/ast"
	"slices"
)

// Piece is an import, a declaration or a statement at a cell's outermost level, for those
// who put a new cell together from others.
type Piece struct {
	Text           string
	Line, LastLine int
	Lasts          bool            // it belongs above the %% line
	Keys           []string        // what it has in common with a piece that would replace it
	Makes          []*ast.Ident    // nil for an import
	Uses           map[string]bool // the names that it takes from other cells
	Node           ast.Node        // nil for an import
	Start          int             // a position in Node, less this, is an offset in Text
}

// Pieces returns the cell's imports, declarations and statements, in that order. It is false if the cell cannot be read.
func (c *Cell) Pieces() (pieces []Piece, ok bool) {
	for _, i := range c.imports {
		key := i.name
		if key == "_" || key == "." {
			key = i.spec
		}
		pieces = append(pieces, Piece{Text: "import " + i.spec, Line: c.lineAt(i.at), LastLine: c.lineAt(i.at), Lasts: true, Keys: []string{key}})
	}
	for i, p := range slices.Concat(c.declarations, c.statements) {
		from, to, keyword := p.offset(p.node.Pos()), min(p.offset(p.node.End()), p.to), ""
		if p.keyword != "" {
			keyword = p.keyword + " "
		}
		pieces = append(pieces, Piece{
			Text: keyword + c.code[from:to], Line: c.lineAt(from), LastLine: c.lineAt(to), Lasts: i < len(c.declarations),
			Keys: p.keys(), Makes: p.makes, Uses: p.uses, Node: p.node, Start: int(p.node.Pos()) - len(keyword),
		})
	}
	return pieces, c.failure == nil
}
