//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// GODEBUG=cpu.avx512f=off or cpu.avx2=off chooses a lower level.
var (
	useAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1
	useAVX512 = useAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VPOPCNTDQ
)
