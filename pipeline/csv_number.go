package pipeline

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/batch/batch/pipeline/internal/text"
)

// A decimalMark is what one file puts before decimals. The other of the two may group thousands.
type decimalMark byte

const decimalPoint, decimalComma decimalMark = '.', ','

// A number is a cell without its marks. All of its parts are empty for an empty cell.
type number struct{ digits, decimals, exponent string }

// spellings are compiled only when needed, or every command would pay for them as it starts.
var spellings = sync.OnceValue(func() map[decimalMark]*regexp.Regexp {
	spelling := func(mark, grouping string) *regexp.Regexp {
		grouped := `[1-9]\d{0,2}(?:[` + grouping + `'’ \x{a0}\x{202f}]\d{3})+`
		return regexp.MustCompile(`^(\d+|` + grouped + `)(?:[` + mark + `](\d*))?([eE][-+]?\d+)?$`)
	}
	return map[decimalMark]*regexp.Regexp{decimalPoint: spelling(".", ","), decimalComma: spelling(",", ".")}
})

// readNumber reads a number from 0 up, as batch or a spreadsheet writes it.
func readNumber(cell string, mark decimalMark) (n number, ok bool) {
	cell = text.Trim(strings.TrimPrefix(text.Trim(cell), "'")) // as typed to keep a cell text
	// Nearly every cell is as batch wrote it, and the pattern would take most of the time of reading a file.
	whole, decimals, _ := strings.Cut(cell, string(rune(mark)))
	if text.IsDigits(whole) && text.IsDigits(decimals) && (whole != "" || cell == "") {
		digits, _ := text.ParseNumber(whole)
		return number{digits: digits, decimals: strings.TrimRight(decimals, "0")}, true
	}
	parts := spellings()[mark].FindStringSubmatch(cell)
	if parts == nil {
		return number{}, false
	}
	digits, _ := text.ParseNumber(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, parts[1]))
	return number{digits, strings.TrimRight(parts[2], "0"), parts[3]}, true
}

// readWhole also takes a whole number that a spreadsheet rounded, which has an exponent.
func readWhole(cell string, mark decimalMark) (number, error) {
	n, ok := readNumber(cell, mark)
	if !ok || n.decimals != "" && n.exponent == "" || strings.Contains(n.exponent, "-") {
		return number{}, errors.New("a whole number")
	}
	return n, nil
}

func (n number) float() float64 {
	value, _ := strconv.ParseFloat("0"+n.digits+"."+n.decimals+n.exponent, 64) // too large a number is +Inf
	return value
}
