package pipeline

import (
	"slices"
	"testing"
)

type countingWriter struct{ writes int }

func (w *countingWriter) Write(p []byte) (int, error) {
	w.writes++
	return len(p), nil
}

func TestWriteBuffersItsRows(t *testing.T) {
	var w countingWriter
	if err := (CSV{}).Write(&w, slices.Values(slices.Repeat([]Row{{File: "a.txt", Status: OK, Answer: "1"}}, 200))); err != nil || w.writes != 1 {
		t.Errorf("%d writes, %v", w.writes, err)
	}
}
