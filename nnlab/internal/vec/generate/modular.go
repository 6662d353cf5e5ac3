package main

import . "github.com/mmcloughlin/avo/build"

const everyInt16 = 0x0001000100010001

func modularKernels() {
	kernel("hash", "(out, x []uint16, key, modulus uint16)", func(w size) {
		out, x, key, modulus := pointer("out"), pointer("x"), w.spreadInt16(address("key")), w.spreadInt16(address("modulus"))
		first, second := w.bits(0x88b5*everyInt16), w.bits(0xdb2d*everyInt16)
		lines(length("out"), w, 2, func(b block) {
			for k := range b.vectors {
				v := w.apply(VPMULLW, w.apply(VPADDW, w.load(b.at(x, k)), key), first)
				w.store(w.apply(VPMULHUW, w.apply(VPMULLW, w.apply(VXORPD, v, w.shift(VPSRLW, v, 7)), second), modulus), b.at(out, k))
			}
		})
	})
	kernel("advance", "(x, by []uint16, modulus uint16)", func(w size) {
		x, by, modulus, one := pointer("x"), pointer("by"), w.spreadInt16(address("modulus")), w.bits(everyInt16)
		lines(length("x"), w, 2, func(b block) {
			for k := range b.vectors {
				sum := w.apply(VPADDW, w.apply(VPADDW, w.load(b.at(x, k)), one), w.load(b.at(by, k)))
				w.store(w.apply(VPMINUW, sum, w.apply(VPSUBW, sum, modulus)), b.at(x, k))
			}
		})
	})
}
