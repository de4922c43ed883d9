//go:build !linux && !darwin && !freebsd

package stripe

// threadTime is not known here. Windows counts it in ticks of 16 ms, which is longer than most counts take.
func threadTime() int64 { return 0 }

const leastTime = 0
