//go:build !unix

package guard

// allocate has no guard page here, so tests check only the values.
func allocate(size int) (memory []byte, free func() error, err error) {
	return make([]byte, size), func() error { return nil }, nil
}
