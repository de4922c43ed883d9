package puzzle

import (
	"context"
	"errors"
	"strings"
	"testing"
)

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Each text has one long run, which some loops must each go through. The context must be asked
// all along each of them, and wherever it is cancelled, its error must be the result.
func TestEveryLongRunCanBeCancelled(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out the long texts")
	}
	const checksPerPass = 8
	long := func(s string) string { return strings.Repeat(s, checksPerPass*stepsPerCheck) }
	for _, c := range []struct {
		name, text string
		passes     int
	}{
		{"title in a legacy encoding", long("\xe9") + "\n" + cleanUnicorn, 1},
		{"spaces", long(" ") + cleanUnicorn, 1},
		{"blank lines", long("\n") + cleanUnicorn, 1},
		{"invisible characters", long("\u200b") + cleanUnicorn, 1},
		{"leading zeros", long("0") + cleanUnicorn, 4},
		{"row of capitals", "1 5 1\n" + long("A") + "\nAB\n", 2},
		{"row of small letters", "1 5 1\n" + long("a") + "\nAB\n", 2},
		{"row of single letters", "1 5 1\n" + long("a ") + "\nAB\n", 2},
		{"word", "1 2 1\nAB\n" + long("A") + "\n", 2},
		{"fence", cleanUnicorn + long("`"), 2},
		{"padding", cleanUnicorn + long("\x00"), 1},
		{"UTF-16", "\xff\xfe" + long(" \x00"), 1},
		{"UTF-32", "\xff\xfe\x00\x00" + long(" \x00\x00\x00"), 1},
	} {
		var reader Reader
		data := []byte(c.text)
		const never = 1 << 30
		ctx := &countdown{t.Context(), never}
		if _, err := reader.Parse(ctx, data, ""); errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		checks := never - ctx.left
		if checks < c.passes*(checksPerPass-1) {
			t.Errorf("%s: the context was asked %d times in %d passes", c.name, checks, c.passes)
		}
		for left := 0; left < checks; left += 1 + checks/7 {
			if _, err := reader.Parse(&countdown{t.Context(), left}, data, ""); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at check %d: got %v", c.name, left, err)
			}
		}
	}
}
