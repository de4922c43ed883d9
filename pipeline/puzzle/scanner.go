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

// stepsPerCheck is how many tokens and lines are scanned between checks for cancellation.
const stepsPerCheck = 1 << 16

// step makes the text end here once the context is cancelled.
func (s *scanner) step() {
	if s.steps++; s.steps%stepsPerCheck == 0 && s.ctx.Err() != nil {
		s.at = len(s.text)
	}
}

// token returns the next token of the line, or nil at its end.
func (s *scanner) token() []byte {
	s.step()
	start := -1
	for s.at < len(s.text) {
		r, size := meaning(s.text[s.at:])
		switch {
		case start >= 0 && (r == separator || r == lineEnd):
			return s.text[start:s.at]
		case r == lineEnd:
			return nil
		case start < 0 && r != separator && r != invisible:
			start = s.at
			size = max(size, leadingCapitals(s.text[s.at:]))
		}
		s.at += size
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
		if token := s.token(); token != nil || !s.nextLine() {
			return token
		}
	}
}

// appendLetters adds a token's letters as capitals. If it holds anything else, stray is the
// first such character.
func appendLetters(letters, token []byte) (longer, stray []byte) {
	plain := leadingCapitals(token)
	letters, token = append(letters, token[:plain]...), token[plain:]
	for len(token) > 0 {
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
