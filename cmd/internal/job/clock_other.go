//go:build !windows

package job

import "time"

var clockStart = time.Now()

// clock is cheaper than time.Now, since it reads only the monotonic clock.
func clock() time.Duration { return time.Since(clockStart) }
