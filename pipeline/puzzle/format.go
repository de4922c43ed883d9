package puzzle

import (
	"fmt"
	"strings"

	"github.com/batch/batch/dp"
)

// A Kind is one of the puzzles. The zero value is none of them.
type Kind uint8

// The puzzles.
const (
	Unicorn Kind = iota + 1
	LetterBoard
)

// A format is all that this package knows about one puzzle. Every file is a header of three
// numbers, which the word and the rows follow in one order or the other.
type format struct {
	name       string // in flags, in results and in paths
	koreanName string // in paths
	number     string // on Baekjoon, which --puzzle takes too

	wordFirst       bool   // the word comes before the rows, and not after them
	paramName       string // the statement's name for the header's third number
	paramIsAlphabet bool   // the board may use only that many letters, from A on
	limits          Limits

	move    func(param int) dp.Move
	modulus uint64 // 0 for the exact count
}

// formats has an entry for each Kind. A new puzzle also needs its rules in choose.go.
var formats = [...]format{
	0: {move: func(int) dp.Move { return dp.Move{} }},
	Unicorn: {
		name: "unicorn", koreanName: "유니콘", number: "1048",
		wordFirst: true, paramName: "L", paramIsAlphabet: true,
		limits:  Limits{Side: 300, Param: 26, WordLength: 50, Answer: 1_000_000_006},
		move:    func(int) dp.Move { return dp.Unicorn() },
		modulus: 1_000_000_007,
	},
	LetterBoard: {
		name: "letterboard", koreanName: "문자판", number: "2186",
		paramName: "K",
		limits:    Limits{Side: 100, Param: 5, WordLength: 80, Answer: 1<<31 - 1},
		move:      dp.Rook,
	},
}

var kinds = Kinds()

// Kinds returns every puzzle, in the order of their constants.
func Kinds() []Kind {
	all := make([]Kind, len(formats)-1)
	for i := range all {
		all[i] = Kind(i + 1)
	}
	return all
}

// ParseKind reads a puzzle's name in any letter case, or its number, as in "unicorn" or "1048".
func ParseKind(name string) (Kind, error) {
	var names []string
	for _, kind := range kinds {
		if strings.EqualFold(name, kind.String()) || name == kind.format().number {
			return kind, nil
		}
		names = append(names, kind.String())
	}
	return 0, fmt.Errorf("%q is not a puzzle; the puzzles are %s", name, strings.Join(names, " and "))
}

// String returns the puzzle's name, which [ParseKind] reads, or nothing for the zero value.
func (k Kind) String() string { return k.format().name }

func (k Kind) format() *format {
	if int(k) >= len(formats) {
		return &formats[0]
	}
	return &formats[k]
}

// split cuts what follows the header into the rows and the word, which takes wordSize bytes.
func (f *format) split(body []byte, wordSize int) (rows, word []byte) {
	if f.wordFirst {
		return body[wordSize:], body[:wordSize]
	}
	return body[:len(body)-wordSize], body[len(body)-wordSize:]
}

// wordEntry returns the word's place among the rows, from 0.
func (f *format) wordEntry(rows int) int {
	if f.wordFirst {
		return 0
	}
	return rows
}
