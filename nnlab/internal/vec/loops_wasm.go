package vec

// Go's compiler makes every jump in WebAssembly through one table, which is most of the
// time of a short loop. So the busiest have real loops there, in assembly. None takes a length of 0.
const useWasm = true

// addScaledColumns adds scale·factors[j] times column j of from to column j of to.
// With a stride of 0, one column serves for all.
//
//go:noescape
func addScaledColumns(to *float64, toStride int, from *float64, fromStride, rows int, factors *float64, columns int, scale float64)

// addMulLines is [AddMulVec] for columns that take whole cache lines. It goes a line of rows at a time, whose sums stay in registers.
//
//go:noescape
func addMulLines(y, matrix *float64, stride, rows int, x *float64, columns int)

// addDots adds the dot product of x and column j of from to to[j].
//
//go:noescape
func addDots(to, from *float64, stride int, x *float64, rows, columns int)

// addSquaresAround adds (from[i] − centre)² to to[i].
//
//go:noescape
func addSquaresAround(to, from *float64, length int, centre float64)

// indexOfLeastBelow returns -1 if no number is below the bound.
//
//go:noescape
func indexOfLeastBelow(x *float64, length int, bound float64) int
