//go:build !unix

package disk

import "math"

// OpenFileLimit is how many files the process may have open.
func OpenFileLimit() int { return math.MaxInt32 }

func spareFiles() int { return OpenFileLimit() }
