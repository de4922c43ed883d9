package puzzle

import (
	"cmp"
	"context"

	"github.com/batch/batch/dp"
)

// A body collects what follows the header. An entry is a row or the word: one token, or one
// whole line of single letters. Every layout has rows+1 entries, and the word is the first
// or the last of them.
type body struct {
	header
	*candidates
	letters []byte // of all entries, end to end
	entries int

	firstLine, lastLine int
	lastLength          int
	// sharesLines says that some line holds several entries.
	sharesLines           bool
	firstToken, lastToken []byte
}

// takeLoose reads a file as people save them. It fails only where the layouts do not differ;
// other faults are left in found.
func (r *Reader) takeLoose(ctx context.Context, found *candidates, data []byte) error {
	text, err := r.decode(data)
	if err != nil {
		return err
	}
	s := scanner{ctx: ctx, text: text, line: 1}
	s.trimEndOfFileMarks()
	h, fault := s.header()
	if err := ctx.Err(); err != nil {
		return err
	}
	if fault != nil {
		return fault
	}
	if err := r.grow(&r.letters, len(s.text)-s.at); err != nil {
		return err
	}
	b := body{header: h, candidates: found, letters: r.letters[:0], lastLine: s.line}
	return b.finish(ctx, b.scan(&s))
}

// Ctrl-Z and Ctrl-D mark the end of a file, as NUL padding does.
const ctrlZ, ctrlD = 0x1a, 0x04

// trimEndOfFileMarks cuts the text at the first mark that only marks and white space follow.
func (s *scanner) trimEndOfFileMarks() {
	for at := len(s.text) - 1; at >= 0 && s.running(); at-- {
		switch s.text[at] {
		case ctrlZ, ctrlD, 0:
			s.text = s.text[:at]
		case ' ', '\t', '\r', '\n':
		default:
			return
		}
	}
}

// scan reads the entries, and returns a fault that would end every layout.
func (b *body) scan(s *scanner) *Error {
	for b.entries <= b.rows {
		token := s.token()
		if token == nil {
			if !s.nextLine() {
				return b.endsEarly()
			}
			b.takeSpacedLine(s)
			continue
		}
		before := len(b.letters)
		var stray []byte
		b.letters, stray = s.appendLetters(b.letters, token)
		if stray != nil {
			if s.isFence(token) {
				return b.endsEarly()
			}
			return errorAt(s.line, "expected only the letters A to Z, found %s in %s", excerpt(stray), excerpt(token))
		}
		b.lastToken = token
		if b.entries == 0 {
			b.firstToken = token
		}
		b.addEntry(s.line, before)
	}
	rest := s.readNote()
	if rest.tokens > 0 {
		return errorAt(s.line, "expected the line to end after the word and %s, found %s", counted(b.rows, "row"),
			excerpt(rest.text))
	}
	b.openEnded = s.at == len(s.text)
	return b.skipNotes(s)
}

// takeSpacedLine takes a line of single letters as one entry, and leaves any other line unread.
func (b *body) takeSpacedLine(s *scanner) {
	if leadingCapitals(s.text[s.at:min(s.at+2, len(s.text))]) == 2 {
		return // the usual row, which need not be scanned twice
	}
	ahead, letters := *s, b.letters
	for token := ahead.token(); token != nil; token = ahead.token() {
		longer, stray := ahead.appendLetters(letters, token)
		if stray != nil || len(longer) != len(letters)+1 {
			return
		}
		letters = longer
	}
	if before := len(b.letters); len(letters) > before {
		*s, b.letters = ahead, letters
		b.addEntry(s.line, before)
	}
}

func (b *body) addEntry(line, start int) {
	entry := b.letters[start:]
	if b.entries == 0 {
		b.firstLine = line
	}
	b.sharesLines = b.sharesLines || b.entries > 0 && line == b.lastLine
	b.lastLine, b.lastLength = line, len(entry)
	if len(entry) != b.cols {
		for _, kind := range kinds {
			b.noteWrongLength(kind, entry)
		}
	}
	b.entries++
}

// noteWrongLength holds it against a layout that the newest entry is not as long as a row,
// unless that entry is its word.
func (b *body) noteWrongLength(kind Kind, entry []byte) {
	row, wordEntry := b.entries, kind.format().wordEntry(b.rows)
	if row == wordEntry {
		return
	}
	if row < wordEntry {
		row++
	}
	c := b.as(kind)
	c.wrongRows++
	if c.fault == nil {
		c.fault = errorAt(b.lastLine, "expected %s in row %d, found %d: %s", counted(b.cols, "letter"), row, len(entry),
			excerpt(entry))
	}
}

func (b *body) endsEarly() *Error {
	// A file that lost a row may still end in its word, which need not be as long as a row.
	for _, kind := range kinds {
		if c := b.as(kind); !kind.format().wordFirst && c.wrongRows == 1 && b.entries > 1 && b.lastLength != b.cols {
			c.wrongRows, c.fault = 0, nil
		}
	}
	return errorAt(b.lastLine,
		"expected the word and %s, but the puzzle ends after %d of these %d: a row or the word is missing",
		counted(b.rows, "row"), b.entries, b.rows+1)
}

// finish builds the puzzle of each layout that has no fault.
func (b *body) finish(ctx context.Context, fault *Error) error {
	for _, kind := range kinds {
		if err := ctx.Err(); err != nil {
			return err
		}
		c := b.as(kind)
		c.fault = cmp.Or(c.fault, fault)
		if c.fault != nil {
			continue
		}
		cells, word := kind.format().split(b.letters, len(b.letters)-b.rows*b.cols)
		wordLine := b.lastLine
		if kind.format().wordFirst {
			wordLine = b.firstLine
		}
		board, err := dp.NewBoard(cells, b.rows, b.cols, b.cols)
		if err != nil {
			c.fault = errorAt(b.firstLine, "%v", err)
			continue
		}
		*c = newCandidate(Puzzle{Kind: kind, Board: board, Param: b.param}, word, wordLine)
	}
	return nil
}

// isFence reports whether a token closes a Markdown code block.
func (s *scanner) isFence(token []byte) bool {
	marks := 0
	for len(token) > 0 && s.running() {
		r, size := meaning(token)
		if r == '`' || r == '~' {
			marks++
		} else if r != invisible {
			return false
		}
		token = token[size:]
	}
	return marks >= 3
}
