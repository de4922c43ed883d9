package text

import (
	"cmp"
	"strings"
)

// CompareNaturally orders paths as people do: 2 before 10, and a folder's files together.
func CompareNaturally(a, b string) int {
	// Names in one folder mostly start alike. That part is skipped, but for a number that it ends in.
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	for same > 0 && a[same-1]-'0' <= 9 {
		same--
	}
	x, y := a[same:], b[same:]
	for x != "" && y != "" {
		xSize, ySize := leadingDigits(x), leadingDigits(y)
		var order int
		if xSize > 0 && ySize > 0 {
			xNumber, yNumber := strings.TrimLeft(x[:xSize], "0"), strings.TrimLeft(y[:ySize], "0")
			order = cmp.Or(cmp.Compare(len(xNumber), len(yNumber)), strings.Compare(xNumber, yNumber))
		} else {
			order, xSize, ySize = cmp.Compare(rank(x[0]), rank(y[0])), 1, 1
		}
		if order != 0 {
			return order
		}
		x, y = x[xSize:], y[ySize:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

func rank(b byte) int {
	if b == '/' {
		return -1
	}
	return int(b)
}

// CompareNames is the natural order of names in reports, in which the prefix of AsPath does not count.
func CompareNames(a, b string) int {
	return CompareNaturally(strings.TrimPrefix(a, "./"), strings.TrimPrefix(b, "./"))
}
