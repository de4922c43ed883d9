//go:build !linux

package disk

import "math"

func spareThreads() int { return math.MaxInt32 }
