package marked

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// refused are the system calls by which a cell could take memory that its limit does not
// count, or reach into the warden.
var refused = []uint32{
	unix.SYS_CLONE3, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_IO_URING_SETUP,
	unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
}

// processors has each one's code, and the calls for a new process that only it has.
var processors = map[string]struct {
	code  uint32
	forks []uint32
}{"amd64": {unix.AUDIT_ARCH_X86_64, []uint32{57, 58}}, "arm64": {unix.AUDIT_ARCH_AARCH64, nil}}

// stayOneProcess forbids new processes, since limits on time and memory hold for each one apart.
func stayOneProcess() error {
	const call, architecture, firstArgument = 0, 4, 16 // where seccomp has them
	const secondTable = 0x40000000                     // the calls of x32 have this bit
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	// skip passes over the next step or steps, if a test holds and if it does not.
	skip := func(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jt: ifSo, Jf: ifNot}
	}
	refuse := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	allow := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}

	processor := processors[runtime.GOARCH]
	filter := []unix.SockFilter{load(architecture), skip(unix.BPF_JEQ, processor.code, 1, 0), refuse, load(call), skip(unix.BPF_JSET, secondTable, 0, 1), refuse}
	for _, number := range append(processor.forks, refused...) {
		filter = append(filter, skip(unix.BPF_JEQ, number, 0, 1), refuse)
	}
	filter = append(filter, skip(unix.BPF_JEQ, unix.SYS_CLONE, 0, 3), load(firstArgument), skip(unix.BPF_JSET, unix.CLONE_THREAD, 1, 0), refuse, allow)

	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
