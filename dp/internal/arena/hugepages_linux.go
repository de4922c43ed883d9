package arena

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// preferHugePages spares a large board one page fault for every 4 KiB.
func preferHugePages(block []byte) {
	if len(block) < 2*hugePage {
		return
	}
	skip := -uintptr(unsafe.Pointer(&block[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(block[skip:], unix.MADV_HUGEPAGE) // only advice: small pages work too
}
