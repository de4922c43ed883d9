package disk

import (
	"fmt"
	"strconv"
	"strings"
)

// expandBraces returns a pattern for each choice among its {a,b} and {1..9}, as a shell does.
func expandBraces(pattern string) (patterns []string) {
	before, choices, after := cutBraces(pattern)
	if choices == nil {
		return []string{pattern}
	}
	if len(choices) == 1 {
		choices = expandRange(choices[0])
	}
	for _, choice := range choices {
		patterns = append(patterns, expandBraces(before+choice+after)...)
	}
	return patterns
}

// cutBraces finds the first pair of braces, and splits what is between them at its own commas.
func cutBraces(pattern string) (before string, choices []string, after string) {
	depth, start := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			i += max(0, strings.IndexByte(pattern[i:], ']'))
		case c == '{' && depth == 0:
			before, start, depth = pattern[:i], i+1, 1
		case c == ',' && depth == 1:
			choices, start = append(choices, pattern[start:i]), i+1
		case c == '}' && depth == 1:
			return before, append(choices, pattern[start:i]), pattern[i+1:]
		case c == '{':
			depth++
		case c == '}' && depth > 1:
			depth--
		}
	}
	return pattern, nil, ""
}

// expandRange turns 08..10 into 08, 09 and 10. Anything else stands for itself.
func expandRange(choice string) (numbers []string) {
	const mostNumbers = 1_000_000
	first, last, _ := strings.Cut(choice, "..")
	low, lowErr := strconv.ParseUint(first, 10, 63)
	high, highErr := strconv.ParseUint(last, 10, 63)
	if lowErr != nil || highErr != nil || high-low > mostNumbers {
		return []string{choice}
	}
	width := 0
	if len(first) > 1 && first[0] == '0' {
		width = max(len(first), len(last))
	}
	for n := low; n <= high; n++ {
		numbers = append(numbers, fmt.Sprintf("%0*d", width, n))
	}
	return numbers
}
