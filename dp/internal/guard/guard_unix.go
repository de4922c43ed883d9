//go:build unix

package guard

import (
	"os"

	"golang.org/x/sys/unix"
)

func allocate(size int) (memory []byte, free func() error, err error) {
	page := os.Getpagesize()
	usable := (size + page - 1) / page * page
	mapping, err := unix.Mmap(-1, 0, usable+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, err
	}
	free = func() error { return unix.Munmap(mapping) }
	return mapping[usable-size : usable : usable], free, unix.Mprotect(mapping[usable:], unix.PROT_NONE)
}
