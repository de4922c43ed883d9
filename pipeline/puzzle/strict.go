package puzzle

import "bytes"

// checkStrictly is a problem setter's validator.
func (r *Reading) checkStrictly(data []byte, canonical bool) *Error {
	if r.rule == byContent {
		return errorAt(0, "--strict needs --puzzle, or the puzzle's name in the path; the content is that of %v",
			r.Kind)
	}
	if beyond := r.CheckStatement(); beyond != nil {
		return errorAt(0, "%v", beyond)
	}
	if canonical {
		return nil
	}
	const rule = "--strict needs capitals, single spaces and an LF after each line"
	line := 1
	for want := range bytes.Lines(r.Bytes()) {
		if !bytes.HasPrefix(data, want) {
			same := 0
			for same < min(len(data), len(want)) && data[same] == want[same] {
				same++
			}
			from := max(0, same-excerptLetters/2) // so that the excerpts show the difference
			return errorAt(line, "expected %s, found %s: %s", excerpt(want[from:]), excerpt(firstLine(data[from:])),
				rule)
		}
		data, line = data[len(want):], line+1
	}
	return errorAt(line, "expected the end of the file, found %s: %s", excerpt(firstLine(data)), rule)
}

func firstLine(data []byte) []byte {
	for line := range bytes.Lines(data) {
		return line
	}
	return nil
}
