package dp

import (
	"math"
	"math/bits"
)

// A divisor divides by a fixed number below 2⁶³ with multiplications (Barrett reduction).
type divisor struct{ value, inverse uint64 }

func newDivisor(value uint64) divisor { return divisor{value, math.MaxUint64 / value} }

func (d divisor) remainder(x uint64) uint64 {
	quotient, _ := bits.Mul64(x, d.inverse) // exact, or one too small
	rest := x - quotient*d.value
	return min(rest, rest-d.value)
}

// smallQuotient is x / d for an x below 2³² and a d from 2 to 2³².
func (d divisor) smallQuotient(x uint32) uint32 {
	quotient, _ := bits.Mul64(uint64(x), d.inverse+1)
	return uint32(quotient)
}
