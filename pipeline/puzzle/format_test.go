package puzzle

import (
	"strings"
	"testing"

	"github.com/batch/batch/dp"
)

func TestEveryFormatIsComplete(t *testing.T) {
	board, err := dp.BoardOf("ABA", "BAB")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range Kinds() {
		if got, err := ParseKind(strings.ToUpper(kind.String())); got != kind {
			t.Errorf("the name of %v gives %v, %v", kind, got, err)
		}
		p := Puzzle{Kind: kind, Board: board, Word: "AB", Param: 2}
		for _, name := range []string{kind.String(), kind.format().koreanName} {
			got, err := (&Reader{Strict: true}).Parse(t.Context(), p.Bytes(), "/"+name+"/1.txt")
			if err != nil || got.Kind != kind || got.Word != p.Word {
				t.Errorf("in the folder %s: got %+v, %v", name, got, err)
			}
		}
		if _, err := p.Problem().Count(t.Context()); err != nil {
			t.Errorf("%v: %v", kind, err)
		}
	}
}

func TestUnknownKindBorrowsNoRules(t *testing.T) {
	reading, err := parse(cleanLetterBoard, "")
	if err != nil {
		t.Fatal(err)
	}
	for _, reading.Kind = range []Kind{0, 200} {
		if count, err := reading.Problem().Count(t.Context()); err == nil {
			t.Errorf("kind %d was counted as %v", reading.Kind, count)
		}
	}
}

// The value is what xxhsum gives for the clean file.
func TestDigestIsThatOfTheCanonicalForm(t *testing.T) {
	for _, text := range []string{cleanLetterBoard, "title\r\n3,5,2 teaet eatae aetea teat"} {
		if reading, err := parse(text, ""); err != nil || reading.Digest() != "xe936d3fecafb9ca2" {
			t.Errorf("%q: got %s, %v", text, reading.Digest(), err)
		}
	}
}
