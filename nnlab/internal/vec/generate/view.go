package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/reg"
)

// A view is a parameter of type *Matrix.
type view struct{ gotypes.Component }

func matrixAt(parameter string) view { return view{Dereference(Param(parameter))} }

func (v view) start() Register   { return Load(v.Field("values").Base(), GP64()) }
func (v view) rows() Register    { return Load(v.Field("rows"), GP64()) }
func (v view) columns() Register { return Load(v.Field("columns"), GP64()) }
func (v view) stride() Register  { return Load(v.Field("stride"), GP64()) }

func copyOf(r Register) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}
