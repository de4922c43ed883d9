package clock

import (
	"slices"
	"time"
)

// Median returns the middle of one or more times. It sorts them.
func Median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
