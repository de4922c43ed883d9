package arena

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePage = 2 << 20
	// leastDiscarded is the smallest block that is worth a system call.
	leastDiscarded = 256 << 10
)

// preferHugePages spares a large board one page fault for every 4 KiB.
func preferHugePages(memory []byte) {
	if len(memory) >= 2*hugePage {
		advise(memory, unix.MADV_HUGEPAGE)
	}
}

// discard hands a block's pages back to the system now. Left to the garbage collector, they
// would stay resident beside the block that replaces them.
func discard(memory []byte) {
	if len(memory) >= leastDiscarded {
		advise(memory, unix.MADV_DONTNEED)
	}
}

// advise applies to the pages that lie wholly within memory.
func advise(memory []byte, advice int) {
	page := os.Getpagesize()
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%uintptr(page):]
	_ = unix.Madvise(memory[:len(memory)/page*page], advice) // only advice: all works without it
}
