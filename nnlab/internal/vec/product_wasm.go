package vec

// Go's compiler makes every jump in WebAssembly through one table, which is most of the
// time of a short loop. So the products have real loops there, in assembly.
const useWasm = true

// addScaledColumns adds scale·factors[j] times column j of from to column j of to.
// With a stride of 0, one column serves for all. There must be a row and a column.
//
//go:noescape
func addScaledColumns(to *float64, toStride int, from *float64, fromStride, rows int, factors *float64, columns int, scale float64)

// addDots adds the dot product of x and column j of from to to[j].
//
//go:noescape
func addDots(to, from *float64, stride int, x *float64, rows, columns int)
