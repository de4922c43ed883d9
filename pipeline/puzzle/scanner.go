package puzzle

import (
	"context"
	"unicode"
	"unicode/utf8"
)

// What a character stands for, when it does not stand for itself.
const (
	separator = ' '
	lineEnd   = '\n'
	invisible = -1
)

var asciiMeanings = func() (meanings [utf8.RuneSelf]rune) {
	for r := range rune(len(meanings)) {
		meanings[r] = unicode.ToUpper(r)
	}
	for _, r := range "\t,;|\"'" {
		meanings[r] = separator
	}
	for _, r := range "\r\v\f" {
		meanings[r] = lineEnd
	}
	return meanings
}()

// meaning returns what the first character of text stands for, and its size.
func meaning(text []byte) (rune, int) {
	if text[0] < utf8.RuneSelf {
		return asciiMeanings[text[0]], 1
	}
	return wideMeaning(text)
}

func wideMeaning(text []byte) (rune, int) {
	const legacyNoBreakSpace = 0xa0
	r, size := utf8.DecodeRune(text)
	switch {
	case r == '\u0085' || r == '\u2028' || r == '\u2029':
		r = lineEnd
	case unicode.IsSpace(r) || r == '、' || text[0] == legacyNoBreakSpace:
		r = separator
	case '！' <= r && r <= '～': // the full-width forms that East Asian keyboards type
		r = asciiMeanings[r-'！'+'!']
	case r == '−':
		r = '-'
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		r = invisible
	}
	return r, size
}

// A scanner cuts text into lines and tokens. A copy of it is a bookmark.
type scanner struct {
	ctx    context.Context
	text   []byte
	at     int
	line   int
	sawEnd bool // more text could have changed what was found
	steps  int
}

// stepsPerCheck is how many characters are looked at between checks for cancellation.
const stepsPerCheck = 1 << 16

// running counts one step, and reports false once the context is cancelled. Every loop over
// characters asks it, since one token can be as long as the file. What is found after
// a cancellation means nothing, and the caller must return the context's error.
func (s *scanner) running() bool {
	s.steps++
	return s.steps < stepsPerCheck || s.checkContext()
}

func (s *scanner) checkContext() bool {
	if s.ctx.Err() != nil {
		s.at = len(s.text)
		return false
	}
	s.steps = 0
	return true
}

// capitalsAt returns the length of a run of capitals that starts the text, or of its first part.
func (s *scanner) capitalsAt(text []byte) int {
	n := leadingCapitals(text[:min(len(text), stepsPerCheck)])
	s.steps += n
	return n
}

// token returns the next token of the line, or nil at its end.
func (s *scanner) token() []byte {
	start := -1
	for s.running() && s.at < len(s.text) {
		r, size := meaning(s.text[s.at:])
		switch {
		case start >= 0 && (r == separator || r == lineEnd):
			return s.text[start:s.at]
		case r == lineEnd:
			return nil
		case start < 0 && r != separator && r != invisible:
			start = s.at
		}
		s.at += max(size, s.capitalsAt(s.text[s.at:]))
	}
	s.sawEnd = true
	if start < 0 {
		return nil
	}
	return s.text[start:]
}

// restOfLine skips to the end of the line, and returns the text from start to there.
func (s *scanner) restOfLine(start int) []byte {
	for {
		if s.token() == nil {
			return s.text[start:s.at]
		}
	}
}

// nextLine goes from the end of a line to the start of the next, if there is one.
func (s *scanner) nextLine() bool {
	if s.at == len(s.text) {
		return false
	}
	_, size := meaning(s.text[s.at:])
	// CR LF is one line end, and so are LF CR and the CR CR LF of a file that was converted twice.
	for _, end := range [...]string{"\r\n", "\n\r", "\r\r\n"} {
		if len(s.text)-s.at >= len(end) && string(s.text[s.at:s.at+len(end)]) == end {
			size = len(end)
		}
	}
	s.at += size
	s.line++
	return true
}

// tokenOnAnyLine returns the next token, or nil at the end of the text.
func (s *scanner) tokenOnAnyLine() []byte {
	for {
		token := s.token()
		if token != nil || !s.nextLine() {
			return token
		}
	}
}

// appendLetters adds a token's letters as capitals. If it holds anything else, stray is the
// first such character.
func (s *scanner) appendLetters(letters, token []byte) (longer, stray []byte) {
	for len(token) > 0 && s.running() {
		if plain := s.capitalsAt(token); plain > 0 {
			letters = append(letters, token[:plain]...)
			token = token[plain:]
			continue
		}
		r, size := meaning(token)
		if 'A' <= r && r <= 'Z' {
			letters = append(letters, byte(r))
		} else if r != invisible {
			return letters, token[:size]
		}
		token = token[size:]
	}
	return letters, nil
}

// leadingCapitals lets the usual row be taken whole, without a look at what each letter means.
func leadingCapitals(text []byte) int {
	for i, b := range text {
		if b-'A' > 'Z'-'A' {
			return i
		}
	}
	return len(text)
}
