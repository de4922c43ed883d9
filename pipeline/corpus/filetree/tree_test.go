package filetree

import "testing"

func TestNaturalOrder(t *testing.T) {
	ordered := []string{"", "01", "1", "1a", "2", "10", "99999999999999999999998", "99999999999999999999999", "A", "a", "a/2", "a/10", "a-1", "a1", "b"}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := Compare(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("%q against %q: %d", a, b, got)
			}
		}
	}
}
