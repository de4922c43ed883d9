// Package divisor divides by a fixed number with multiplications (Barrett reduction).
package divisor

import (
	"math"
	"math/bits"
)

// A Divisor is a number from 1 to 2⁶³, with its inverse.
type Divisor struct{ value, inverse uint64 }

// New costs one division.
func New(value uint64) Divisor { return Divisor{value, math.MaxUint64 / value} }

// Remainder is x % d.
func (d Divisor) Remainder(x uint64) uint64 {
	quotient, _ := bits.Mul64(x, d.inverse) // exact, or one too small
	rest := x - quotient*d.value
	return min(rest, rest-d.value)
}

// SmallQuotient is x / d, for a d from 2 to 2³².
func (d Divisor) SmallQuotient(x uint32) uint32 {
	quotient, _ := bits.Mul64(uint64(x), d.inverse+1)
	return uint32(quotient)
}

// A Factor multiplies by a fixed number modulo a divisor, with no division (Shoup's method).
type Factor struct{ value, scaled, divisor uint64 }

// Factor costs two divisions.
func (d Divisor) Factor(value uint64) Factor {
	value %= d.value
	scaled, _ := bits.Div64(value, 0, d.value)
	return Factor{value, scaled, d.value}
}

// Times is x·f modulo the divisor.
func (f Factor) Times(x uint64) uint64 {
	quotient, _ := bits.Mul64(x, f.scaled) // exact, or one too small
	rest := x*f.value - quotient*f.divisor
	return min(rest, rest-f.divisor)
}
