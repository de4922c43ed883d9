package text

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Duration gives a time to three significant digits, as in 21.4µs or 1.5s.
func Duration(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}

// ShortenNumbers cuts each long number in a sentence down to its ends and its length. If it then
// looks like the number before it, the digits at which the two part are shown too.
func ShortenNumbers(sentence string) string {
	const kept = 12
	ends := func(number string) string {
		return fmt.Sprintf("%s…%s (%d digits", number[:kept], number[len(number)-kept:], len(number))
	}
	var previous string
	return longNumber().ReplaceAllStringFunc(sentence, func(number string) string {
		short := ends(number)
		if previous != "" && previous != number && ends(previous) == short {
			same := 0
			for previous[same] == number[same] {
				same++
			}
			short += fmt.Sprintf(", which differ from digit %d on: %s… in place of %s…",
				same+1, number[same:same+kept], previous[same:same+kept])
		}
		previous = number
		return short + ")"
	})
}

var longNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{61,}`) })

// ShortenWords is Shorten for a sentence. It keeps both ends, since either may hold the cause of a
// crash. It never joins two numbers into one, or leaves a part of one.
func ShortenWords(sentence string, most int) string {
	const digits = "0123456789"
	letters := []rune(ShortenNumbers(sentence))
	if len(letters) <= most {
		return string(letters)
	}
	end := most / 3
	first, last := string(letters[:most-end-1]), string(letters[len(letters)-end:])
	return strings.TrimRight(first, digits) + "…" + strings.TrimLeft(last, digits)
}
