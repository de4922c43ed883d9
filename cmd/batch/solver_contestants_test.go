package main

import "strconv"

// A mistake is one small change to a right solver. The empty one changes nothing.
type mistake string

// when returns wrong if the solver makes the named mistake, and otherwise right.
func when[T any](m mistake, name string, wrong, right T) T {
	if string(m) == name {
		return wrong
	}
	return right
}

// A contestant solves one puzzle with tables of fixed sizes, as people do.
type contestant struct {
	solve    func(fields []string, m mistake) int64
	mistakes []string
	// rare mistakes show on few puzzles, and on no kind that can be named.
	rare []string
}

var contestants = map[string]contestant{
	"unicorn": {solveUnicorn, []string{
		"rows-table-short", "cols-table-short", "word-table-short", "alphabet-short", "letters-sized-by-l", "n-for-m",
		"skips-last-row", "drops-50th-letter", "two-two", "knight", "far-corner", "no-final-modulus", "other-modulus",
		"greater-not-equal", "narrow-sum", "short-start-count", "negative", "thin-is-zero",
	}, []string{"few-added-moduli", "signed-cells"}},
	"letterboard": {solveLetterBoard, []string{
		"rows-table-short", "cols-table-short", "memo-ends-early", "drops-80th-letter", "alphabet-short", "n-for-m",
		"reach-table-short", "short-jump-up", "skips-first-column", "jump-stops-at-edge", "wraps-around", "stay",
		"no-revisit",
		"narrow-memo", "modulus-in-memo", "float-total", "capped-counts", "memo-by-letter", "no-memo", "zero-memo",
		"memo-letters-short",
	}, nil},
}

// solveUnicorn takes each cell's count from a table of sums over rectangles.
func solveUnicorn(fields []string, m mistake) int64 {
	word, board := fields[3], fields[4:]
	rows, cols, modulus := len(board), len(board[0]), when[int64](m, "other-modulus", 1_000_000_009, 1_000_000_007)
	letters, _ := strconv.Atoi(fields[2])
	_ = make([]bool, when(m, "rows-table-short", 300, 301))[rows]
	_ = make([]bool, when(m, "cols-table-short", 300, 301))[cols]
	_ = make([]bool, when(m, "word-table-short", 50, 51))[len(word)]
	for _, letter := range word {
		_ = make([]bool, when(m, "alphabet-short", 25, when(m, "letters-sized-by-l", letters, 26)))[letter-'A']
	}
	word = word[:min(len(word), when(m, "drops-50th-letter", 49, 50))]
	if m == "thin-is-zero" && min(rows, cols) < 3 {
		return 0
	}

	before, after := make([]int64, (rows+1)*(cols+1)), make([]int64, (rows+1)*(cols+1))
	box := func(r, c, down, across int) int64 {
		top, left, bottom, right := max(r-down, 0), max(c-across, 0), min(r+down+1, rows), min(c+across+1, cols)
		sum := before[bottom*(cols+1)+right] - before[top*(cols+1)+right] - before[bottom*(cols+1)+left] +
			before[top*(cols+1)+left]
		return when(m, "few-added-moduli", (sum+modulus)%modulus, sum)
	}
	var total int64
	for i := range word {
		total = 0
		for r := range when(m, "skips-last-row", min(rows, 299), rows) {
			for c := range cols {
				var ways int64
				switch {
				case board[r][c] != word[i]:
				case i == 0:
					ways = 1
				default:
					ways = box(
						r,
						c,
						when(m, "far-corner", 298, rows),
						when(m, "n-for-m", rows, cols),
					) - box(
						r,
						c,
						1,
						cols,
					) - box(
						r,
						c,
						rows,
						1,
					) + box(
						r,
						c,
						1,
						1,
					)
					if m != "two-two" {
						ways -= box(r, c, 2, 2) - box(r, c, 2, 1) - box(r, c, 1, 2) + box(r, c, 1, 1)
					}
					if m == "knight" {
						ways += box(r, c, 1, 2) - box(r, c, 1, 1) - box(r, c, 0, 2) + box(r, c, 0, 1)
					}
					ways = (when(m, "narrow-sum", int64(int32(ways)), ways) +
						when(m, "signed-cells", 3*modulus, 0)) % modulus
					if m != "few-added-moduli" && m != "signed-cells" {
						ways = (ways + modulus) % modulus
					}
				}
				at := (r+1)*(cols+1) + c + 1
				after[at] = (after[at-1] + after[at-cols-1] - after[at-cols-2] + ways +
					when(m, "negative", 0, when(m, "signed-cells", 0, modulus))) % modulus
				if total += ways; total > modulus || total == modulus && m != "greater-not-equal" {
					total -= when(m, "no-final-modulus", 0, modulus)
				}
			}
		}
		before, after = after, before
	}
	switch {
	case m == "negative" || m == "few-added-moduli":
		return before[len(before)-1]
	case m == "short-start-count" && len(word) == 1:
		return int64(uint16(total))
	}
	return total
}

// solveLetterBoard searches from each cell, with a memo.
func solveLetterBoard(fields []string, m mistake) (total int64) {
	board, word := fields[3:len(fields)-1], fields[len(fields)-1]
	rows, cols := len(board), len(board[0])
	reach, _ := strconv.Atoi(fields[2])
	_ = make([]bool, when(m, "rows-table-short", 100, rows+1))[rows]
	_ = make([]bool, when(m, "cols-table-short", 100, cols+1))[cols]
	word = word[:when(m, "drops-80th-letter", min(len(word), 79), len(word))]
	reach = when(m, "reach-table-short", min(reach, 4), reach)

	memo, visiting := make(
		[]int64,
		rows*cols*max(len(word), 26),
	), make(
		[]bool,
		rows*cols,
	) // the memo holds each count plus 1
	var ways func(r, c, i int) int64
	ways = func(r, c, i int) (sum int64) {
		if m == "wraps-around" && -cols <= c && c < 0 { // as a negative index does in Python
			c += cols
		}
		if r < 0 || r >= rows || c < when(m, "skips-first-column", min(i, 1), 0) ||
			c >= when(m, "n-for-m", min(rows, cols), cols) ||
			board[r][c] != word[i] || visiting[r*cols+c] ||
			m == "alphabet-short" && word[i] == 'Z' {
			return 0
		}
		if m == "memo-ends-early" && (r*100+c)*80+i+1 >= 100*100*80 { // the entry past the table reads as 0
			return 0
		}
		if i == len(word)-1 {
			return 1
		}
		known := &memo[when(m, "memo-by-letter", int(word[i]-'A'), i)*rows*cols+r*cols+c]
		if m == "memo-letters-short" && len(word) == 80 { // 78 entries for each cell, where 79 are used
			known = &memo[(r*cols+c)*78+i]
		}
		if *known > when[int64](m, "zero-memo", 1, 0) && m != "no-memo" && m != "no-revisit" {
			return *known - 1
		}
		visiting[r*cols+c] = m == "no-revisit"
		for d := when(m, "stay", 0, 1); d <= reach; d++ {
			if d == 0 {
				sum += ways(r, c, i+1)
				continue
			}
			if m != "short-jump-up" || d < 5 {
				sum += ways(r-d, c, i+1)
			}
			if m != "jump-stops-at-edge" || d < 5 || r+d < 99 {
				sum += ways(r+d, c, i+1)
			}
			sum += ways(r, c-d, i+1) + ways(r, c+d, i+1)
		}
		visiting[r*cols+c] = false
		sum = when(m, "narrow-memo", int64(int16(sum)), when(m, "modulus-in-memo", sum%1_000_000_007, sum))
		*known = sum + 1
		return sum
	}
	for r := range rows {
		for c := range cols {
			total += ways(r, c, 0)
		}
	}
	return when(m, "float-total", int64(float32(total)), when(m, "capped-counts", min(total, 0x7f7f7f7f), total))
}
