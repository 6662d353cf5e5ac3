package vec

// The kernels count modulo at most this, so that a sum fits in 16 bits.
const largestModulus = 1 << 15

// Hash sets out[i] to a number below modulus that follows from x[i] and the key, but looks random.
func Hash(out, x []uint16, key uint16, modulus int) {
	x = x[:len(out)]
	if useAVX2 && len(out)%Line == 0 && modulus <= largestModulus {
		hash(out, x, key, uint16(modulus))
		return
	}
	for i, v := range x {
		v = (v + key) * 0x88b5
		v = (v ^ v>>7) * 0xdb2d
		out[i] = uint16(uint32(v) * uint32(modulus) >> 16)
	}
}

// Advance does x[i] = (x[i] + 1 + by[i]) % modulus, for numbers below the modulus.
func Advance(x, by []uint16, modulus int) {
	by = by[:len(x)]
	if useAVX2 && len(x)%Line == 0 && modulus <= largestModulus {
		advance(x, by, uint16(modulus))
		return
	}
	for i, step := range by {
		sum := uint32(x[i]) + 1 + uint32(step)
		x[i] = uint16(min(sum, sum-uint32(modulus)))
	}
}
