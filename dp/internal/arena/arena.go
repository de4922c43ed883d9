// Package arena hands out flat buffers that are reused from one puzzle to the next,
// and asks for permission before it holds more memory.
package arena

import "unsafe"

// cacheLine aligns every buffer, so that stripes share no line and vectors straddle none.
const cacheLine = 64

// An Arena owns the blocks that buffers are cut from. The zero value is ready to use.
type Arena struct {
	// Reserve, if set, is told the total that the arena is about to hold, and may refuse.
	Reserve func(total int64) error
	// Isolate, if set, supplies each buffer by itself. Tests put guard pages there.
	Isolate func(bytes int) []byte

	blocks  [][]byte
	inUse   int // blocks carved since Reset
	held    int64
	outgrew bool

	block  []byte // being carved; nil while a layout is measured
	offset int
}

// Reset makes every block available again. Earlier buffers must no longer be used.
func (a *Arena) Reset() { a.inUse, a.outgrew = 0, false }

// Outgrew reports whether a block was replaced by a larger one since Reset.
func (a *Arena) Outgrew() bool { return a.outgrew }

// Free lets go of every block.
func (a *Arena) Free() { a.blocks, a.inUse, a.held = nil, 0, 0 }

// Carve runs layout twice: once to add up what it takes, and once to hand that out.
// So a refusal names the whole size, and comes before anything is allocated.
func (a *Arena) Carve(layout func()) error {
	a.block, a.offset = nil, 0
	layout()
	if a.inUse == len(a.blocks) {
		a.blocks = append(a.blocks, nil)
	}
	block := &a.blocks[a.inUse]
	if size := max(a.offset, cacheLine); size > len(*block) {
		total := a.held + int64(size-len(*block))
		if a.Reserve != nil {
			if err := a.Reserve(total); err != nil {
				return err
			}
		}
		a.outgrew = a.outgrew || *block != nil
		*block, a.held = allocate(size), total
	}
	a.inUse++
	a.block, a.offset = *block, 0
	layout()
	a.block = nil
	return nil
}

// Take returns n elements with unspecified contents. Only a layout may call it.
func Take[T byte | uint32 | uint64](a *Arena, n int) []T {
	bytes := n * int(unsafe.Sizeof(T(0)))
	start := a.offset
	a.offset += (bytes + cacheLine - 1) &^ (cacheLine - 1)
	if a.block == nil || n == 0 {
		return nil
	}
	memory := a.block[start : start+bytes]
	if a.Isolate != nil {
		memory = a.Isolate(bytes)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

func allocate(size int) []byte {
	block := make([]byte, size+cacheLine)
	skip := int(-uintptr(unsafe.Pointer(&block[0])) % cacheLine)
	block = block[skip : skip+size]
	preferHugePages(block)
	return block
}
