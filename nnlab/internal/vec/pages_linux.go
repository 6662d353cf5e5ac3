package vec

import (
	"os"
	"syscall"
	"unsafe"
)

// Zeros makes a slice that may be very large. It asks for huge pages, as NumPy does,
// since the system takes longer to hand out small ones than a model takes to fill them.
func Zeros[T int16 | float64](length int) []T {
	const large = 4 << 20
	numbers := make([]T, length)
	start := unsafe.Pointer(unsafe.SliceData(numbers))
	if size := length * int(unsafe.Sizeof(T(0))); size >= large {
		toPage := -uintptr(start) % uintptr(os.Getpagesize())
		_ = syscall.Madvise(unsafe.Slice((*byte)(start), size)[toPage:], syscall.MADV_HUGEPAGE) // only advice
	}
	return numbers
}
