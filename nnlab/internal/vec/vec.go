// Package vec holds the loops in which the models spend their time.
//
// Each function is written in plain Go. On amd64 most first hand their work to a
// kernel for AVX2 or AVX-512, which agrees with the plain code up to rounding, and
// exactly for whole numbers. The build tag purego leaves the kernels out. A kernel
// checks no bounds, so its caller cuts every slice to length first. Products
// and distances have kernels for WebAssembly too.
package vec

//go:generate go run -C generate . -pkg vec -out ../kernels_amd64.s -stubs ../kernels_amd64.go ../kernels_other.go

// vectored reports whether a kernel should do a loop of this length.
func vectored(length int) bool { return useAVX2 && length >= 4 }
