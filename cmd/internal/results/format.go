package results

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// A Format appends rows to a buffer.
type Format struct {
	Header    string
	AppendRow func(buffer []byte, row *Row) []byte
}

// Formats are the formats by name.
var Formats = map[string]Format{
	"csv":   {Header, appendCSV},
	"jsonl": {"", appendJSON},
	"plain": {"", appendPlain},
}

// appendCSV does without encoding/csv, whose string for each cell would cost a tenth of a
// run over small files.
func appendCSV(b []byte, r *Row) []byte {
	b = append(appendCell(b, r.File), ',')
	b = append(appendCell(b, string(r.Status)), ',')
	b = append(append(b, r.Answer...), ',')
	b = append(append(b, r.Expected...), ',')
	b = append(appendMicroseconds(b, r.Solve), ',')
	b = append(appendMicroseconds(b, r.Read), ',')
	b = append(appendCell(b, r.Puzzle), ',')
	b = append(appendCell(b, r.Move), ',')
	for _, n := range [...]uint64{r.Modulus, uint64(r.Rows), uint64(r.Cols), uint64(r.WordLength), uint64(r.Stripes)} {
		if n != 0 {
			b = strconv.AppendUint(b, n, 10)
		}
		b = append(b, ',')
	}
	return append(appendCell(b, r.Message), '\n')
}

// needsQuotes has the characters of RFC 4180, and the other separators that spreadsheets split at.
var needsQuotes = [256]bool{',': true, '"': true, '\r': true, '\n': true, ';': true, '\t': true}

func appendCell(b []byte, cell string) []byte {
	for i := range len(cell) {
		if needsQuotes[cell[i]] {
			return append(append(append(b, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
		}
	}
	return append(b, cell...)
}

// appendMicroseconds gives one decimal, and never rounds a time to 0.
func appendMicroseconds(b []byte, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	tenths := max(1, (d.Nanoseconds()+50)/100)
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
}

func appendPlain(b []byte, r *Row) []byte {
	return append(append(b, cmp.Or(r.Answer, string(r.Status))...), '\n')
}

func appendJSON(b []byte, r *Row) []byte {
	number := func(digits []byte) json.RawMessage {
		if len(digits) == 0 || string(digits) == "0" {
			return nil // null
		}
		return digits
	}
	whole := func(n int) json.RawMessage { return number(strconv.AppendInt(nil, int64(n), 10)) }
	line, err := json.Marshal(struct {
		File       string          `json:"file"`
		Status     Status          `json:"status"`
		Answer     string          `json:"answer"`
		Expected   string          `json:"expected"`
		Solve      json.RawMessage `json:"solve_us"`
		Read       json.RawMessage `json:"read_us"`
		Puzzle     string          `json:"puzzle"`
		Move       string          `json:"move"`
		Modulus    json.RawMessage `json:"modulus"`
		Rows       json.RawMessage `json:"rows"`
		Cols       json.RawMessage `json:"cols"`
		WordLength json.RawMessage `json:"word_length"`
		Stripes    json.RawMessage `json:"stripes"`
		Message    string          `json:"message"`
	}{
		r.File, r.Status, r.Answer, r.Expected, number(appendMicroseconds(nil, r.Solve)), number(appendMicroseconds(nil, r.Read)),
		r.Puzzle, r.Move, number(strconv.AppendUint(nil, r.Modulus, 10)), whole(r.Rows), whole(r.Cols), whole(r.WordLength), whole(r.Stripes), r.Message,
	})
	if err != nil {
		panic(err) // strings and digits always marshal
	}
	return append(append(b, line...), '\n')
}
