// Package guard gives tests buffers that end at an unreadable page, so that a kernel
// that runs past one crashes.
package guard

import "unsafe"

// Pages tracks guarded buffers until Free. The zero value is ready to use.
type Pages struct{ frees []func() error }

// Bytes returns a guarded buffer full of rubbish, which shows up code that expects zeros.
func (p *Pages) Bytes(size int) []byte {
	memory, free, err := allocate(size)
	if err != nil {
		panic(err)
	}
	p.frees = append(p.frees, free)
	for i := range memory {
		memory[i] = 'A'
	}
	return memory
}

// Copy returns a guarded copy of values.
func Copy[T byte | int32 | uint32 | uint64](p *Pages, values []T) []T {
	if len(values) == 0 {
		return nil
	}
	memory := p.Bytes(len(values) * int(unsafe.Sizeof(values[0])))
	guarded := unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), len(values))
	copy(guarded, values)
	return guarded
}

// Free unmaps every buffer.
func (p *Pages) Free() {
	for _, free := range p.frees {
		if err := free(); err != nil {
			panic(err)
		}
	}
	p.frees = nil
}
