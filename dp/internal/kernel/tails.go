//go:build (amd64 || arm64) && !purego

package kernel

// Some assembly takes only whole vectors, of so many lanes. These functions complete it: the
// portable twin does what is left over.

func findWithTail(vector func([]uint32, []byte, uint32, byte) int, lanes int) func([]uint32, []byte, uint32, byte) int {
	return func(found []uint32, cells []byte, first uint32, letter byte) int {
		whole := len(cells) &^ (lanes - 1)
		n := vector(found, cells[:whole], first, letter)
		return n + find(found[n:], cells[whole:], first+uint32(whole), letter)
	}
}

func addWithTail(vector func(dst, src []uint64), lanes int) func(dst, src []uint64) {
	return func(dst, src []uint64) {
		whole := len(dst) &^ (lanes - 1)
		vector(dst[:whole], src[:whole])
		add(dst[whole:], src[whole:])
	}
}
