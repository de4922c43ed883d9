package sheet

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/batch/batch/pipeline/internal/usertext"
)

// A DecimalMark is what one file puts before decimals. The other of the two may group thousands.
type DecimalMark byte

// The two marks.
const (
	Point DecimalMark = '.'
	Comma DecimalMark = ','
)

// A Number is a cell without its marks. All of its parts are empty for an empty cell.
type Number struct{ Digits, Decimals, Exponent string }

// spellings are compiled only when needed, or every command would pay for them as it starts.
var spellings = sync.OnceValue(func() map[DecimalMark]*regexp.Regexp {
	spelling := func(mark, grouping string) *regexp.Regexp {
		grouped := `[1-9]\d{0,2}(?:[` + grouping + `'’ \x{a0}\x{202f}]\d{3})+`
		return regexp.MustCompile(`^(\d+|` + grouped + `)(?:[` + mark + `](\d*))?([eE][-+]?\d+)?$`)
	}
	return map[DecimalMark]*regexp.Regexp{Point: spelling(".", ","), Comma: spelling(",", ".")}
})

// ReadNumber reads a number from 0 up, as batch or a spreadsheet writes it.
func ReadNumber(cell string, mark DecimalMark) (n Number, ok bool) {
	cell = usertext.Trim(strings.TrimPrefix(usertext.Trim(cell), "'")) // as typed to keep a cell text
	// Nearly every cell is as batch wrote it, and the pattern would take most of the time of reading a file.
	whole, decimals, _ := strings.Cut(cell, string(rune(mark)))
	if usertext.IsDigits(whole) && usertext.IsDigits(decimals) && (whole != "" || cell == "") {
		digits, _ := usertext.ParseNumber(whole)
		return Number{Digits: digits, Decimals: strings.TrimRight(decimals, "0")}, true
	}
	parts := spellings()[mark].FindStringSubmatch(cell)
	if parts == nil {
		return Number{}, false
	}
	digits, _ := usertext.ParseNumber(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, parts[1]))
	return Number{digits, strings.TrimRight(parts[2], "0"), parts[3]}, true
}

// ReadWhole also takes a whole number that a spreadsheet rounded, which has an exponent.
func ReadWhole(cell string, mark DecimalMark) (Number, error) {
	n, ok := ReadNumber(cell, mark)
	if !ok || n.Decimals != "" && n.Exponent == "" || strings.Contains(n.Exponent, "-") {
		return Number{}, errors.New("a whole number")
	}
	return n, nil
}

// Float returns the nearest float64.
func (n Number) Float() float64 {
	value, _ := strconv.ParseFloat("0"+n.Digits+"."+n.Decimals+n.Exponent, 64) // too large a number is +Inf
	return value
}
