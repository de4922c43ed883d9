package puzzle

import (
	"bytes"
	"unicode"
)

// A noteLine is what one line below a puzzle holds.
type noteLine struct {
	text, firstToken []byte
	// Tokens are counted by kind. The integers are only those that start the line.
	tokens, integers, words, singleLetters int
}

// skipNotes passes over what stands below the puzzle, such as a sample's answer under its heading.
// A line that could be part of a puzzle is a fault, since the header may be what is wrong.
func (b *body) skipNotes(s *scanner) *Error {
	var integerLines []int // the line of each integer since the last other token
	for s.nextLine() {
		note := s.readNote()
		isAllLetters := note.tokens > 0 && note.words == note.tokens
		couldBeEntry := isAllLetters && (note.tokens == 1 || note.singleLetters == note.tokens || b.sharesLines)
		switch {
		case note.tokens == 0:
		case note.integers == 3 && (note.tokens == 3 || note.words > 0):
			return errorAt(s.line, secondPuzzle)
		case couldBeEntry && len(integerLines) >= 3:
			return errorAt(integerLines[len(integerLines)-3], secondPuzzle)
		case couldBeEntry || b.couldBeDamagedEntry(note.firstToken):
			return b.unexpected(s.line, note.text)
		case b.endsInHeading():
			return errorAt(b.lastLine, "expected a row or the word, found the heading %s", excerpt(b.lastToken))
		case note.integers == note.tokens && note.integers < 3:
			for range note.integers {
				integerLines = append(integerLines[max(0, len(integerLines)-2):], s.line)
			}
		default:
			integerLines = nil
		}
	}
	return nil
}

const secondPuzzle = "a second puzzle starts here, but a file holds only one"

func (b *body) unexpected(line int, text []byte) *Error {
	return errorAt(line, "expected no more letters after the word and %s, found %s", counted(b.rows, "row"),
		excerpt(text))
}

// couldBeDamagedEntry reports whether a note starts in capitals where one more entry would fit: as a
// row with a typing mistake, or as the word with a remark after it.
func (b *body) couldBeDamagedEntry(token []byte) bool {
	wordMayFollow := len(b.letters) == b.entries*b.cols
	return leadingCapitals(token) > 0 && !hasSmallLetter(token) && (len(token) == b.cols || wordMayFollow)
}

// endsInHeading reports whether the last entry is a heading such as "output" below a puzzle in
// capitals. It would otherwise stand in for a word that is missing.
func (b *body) endsInHeading() bool {
	return hasSmallLetter(b.lastToken) && !hasSmallLetter(b.firstToken)
}

func hasSmallLetter(token []byte) bool {
	const enough = 64 // since this is asked for each note, and a token can be as long as the file
	return bytes.ContainsFunc(token[:min(len(token), enough)], unicode.IsLower)
}

// readNote reads the rest of a line. A code fence counts as nothing.
func (s *scanner) readNote() (note noteLine) {
	start := s.at
	for token := s.token(); token != nil; token = s.token() {
		if s.isFence(token) {
			continue
		}
		if _, isInteger := s.integer(token); isInteger && note.integers == note.tokens {
			note.integers++
		} else if letters := s.countLetters(token); letters > 0 {
			note.words++
			if letters == 1 {
				note.singleLetters++
			}
		}
		note.tokens++
		if note.tokens == 1 {
			note.firstToken = token
		}
	}
	note.text = s.text[start:s.at]
	return note
}

// countLetters returns 0 for a token that holds anything but letters.
func (s *scanner) countLetters(token []byte) (letters int) {
	for len(token) > 0 && s.running() {
		r, size := meaning(token)
		if 'A' <= r && r <= 'Z' {
			letters++
		} else if r != invisible {
			return 0
		}
		token = token[size:]
	}
	return letters
}
