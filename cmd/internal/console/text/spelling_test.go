package text

import "testing"

func TestSpelling(t *testing.T) {
	const form, blank = "Unicode form (NFD, as from a Mac, against NFC)", "white space or invisible characters"
	for _, c := range []struct{ a, b, want string }{
		{"예제.txt", "\u110b\u1168\u110c\u1166.txt", form},
		{"\u212a.txt", "K.txt", form}, // the Kelvin sign, which a change of case would erase too
		{"a.TXT", "A.txt", "letter case"},
		{"É.txt", "e\u0301.txt", form + " and letter case"},
		{"\u202aa b.txt ", "a\u00a0b.txt", blank},
		{`in\1.txt`, "in/1.txt", `slashes (\, as from Windows, against /)`},
		{"caf\xe9.txt", `caf\xe9.txt`, "the escaping of bytes that are not UTF-8"},
		{"caf\xe9.txt", "caf\xe8.txt", ""},
		{"é.txt", "e.txt", ""},
		{"a b.txt", "ab.txt", ""},
		{"a.txt", "a.txt", ""},
	} {
		if got := SpellingDifference(c.a, c.b); got != c.want {
			t.Errorf("%+q and %+q differ in %q, want %q", c.a, c.b, got, c.want)
		}
		if same := SpellingKey(c.a) == SpellingKey(c.b); same != (c.want != "" || c.a == c.b) {
			t.Errorf("%+q and %+q have the same key: %v", c.a, c.b, same)
		}
	}
}
