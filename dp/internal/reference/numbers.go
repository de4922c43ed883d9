package reference

import "math/big"

// numbers is the arithmetic of counts of type T.
type numbers[T any] interface {
	clear(x *T)
	increment(x *T)
	add(sum, x, y *T)
	subtract(x, y *T)
	value(x *T) *big.Int
	// bytes estimates the memory of a number a step larger than x.
	bytes(x *T) int64
}

// remainders is a modulus below 2⁶³.
type remainders uint64

func (m remainders) clear(x *uint64)          { *x = 0 }
func (m remainders) increment(x *uint64)      { *x = (*x + 1) % uint64(m) }
func (m remainders) add(sum, x, y *uint64)    { *sum = m.wrap(*x + *y) }
func (m remainders) subtract(x, y *uint64)    { *x = m.wrap(*x + uint64(m) - *y) }
func (m remainders) value(x *uint64) *big.Int { return new(big.Int).SetUint64(*x) }
func (m remainders) bytes(*uint64) int64      { return 8 }

func (m remainders) wrap(x uint64) uint64 {
	if x >= uint64(m) {
		x -= uint64(m)
	}
	return x
}

type integers struct{}

var one = big.NewInt(1)

func (integers) clear(x *big.Int)          { x.SetInt64(0) }
func (integers) increment(x *big.Int)      { x.Add(x, one) }
func (integers) add(sum, x, y *big.Int)    { sum.Add(x, y) }
func (integers) subtract(x, y *big.Int)    { x.Sub(x, y) }
func (integers) value(x *big.Int) *big.Int { return new(big.Int).Set(x) }

func (integers) bytes(x *big.Int) int64 {
	const headerAndSpareWords = 32 + 5*8
	return headerAndSpareWords + int64(x.BitLen()/8)
}
