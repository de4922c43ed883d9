//go:build !windows

package clock

import "time"

var clockStart = time.Now()

// Now is cheaper than time.Now, since it reads only the monotonic clock.
func Now() time.Duration { return time.Since(clockStart) }
