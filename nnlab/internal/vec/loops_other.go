//go:build !wasm

package vec

const useWasm = false

func addScaledColumns(*float64, int, *float64, int, int, *float64, int, float64) {
	panic("unreachable")
}

func addMulLines(_, _ *float64, _, _ int, _ *float64, _ int) { panic("unreachable") }

func addDots(_, _ *float64, _ int, _ *float64, _, _ int) { panic("unreachable") }

func addSquaresAround(_, _ *float64, _ int, _ float64) { panic("unreachable") }

func indexOfLeastBelow(*float64, int, float64) int { panic("unreachable") }
