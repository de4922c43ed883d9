package divisor

import (
	"math"
	"math/bits"
	"testing"
)

func TestAgreesWithDivision(t *testing.T) {
	for _, value := range []uint64{1, 2, 7, 1 << 30, 1<<32 + 1, 1<<61 - 1, 1 << 62, math.MaxInt64} {
		for _, x := range []uint64{0, 1, value - 1, value, 2*value - 1, 0x0123456789abcdef, math.MaxInt64, math.MaxUint64} {
			if got := New(value).Remainder(x); got != x%value {
				t.Errorf("%d %% %d: got %d", x, value, got)
			}
			high, low := bits.Mul64(x, 1<<32)
			if got := New(value).Factor(1 << 32).Times(x); got != bits.Rem64(high, low, value) {
				t.Errorf("%d·2³² %% %d: got %d", x, value, got)
			}
		}
	}
}
