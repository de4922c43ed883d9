// Package shell reads the command lines that users give, and writes those that they can copy.
package shell

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"github.com/batch/batch/cmd/internal/console/text"
)

// Split cuts a command into words at white space. Single or double quotes group words, and
// a backslash is an ordinary character, so a Windows path keeps its own. What only a shell
// could carry out, such as && or >, is refused unless it is quoted.
func Split(command string) ([]string, error) {
	var (
		words  []string
		word   []byte
		inWord bool
		quote  byte
	)
	for i, b := range []byte(command) {
		switch {
		case quote == 0 && operatorAt(command[i:]) != "":
			return nil, needsShell(operatorAt(command[i:]), command)
		case quote != 0 && b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote, inWord = b, true
		case quote != 0 || !strings.ContainsRune(" \t\r\n", rune(b)):
			word = append(word, b)
			inWord = true
		case inWord:
			words = append(words, string(word))
			word = nil
			inWord = false
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	}
	if inWord {
		words = append(words, string(word))
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// operatorAt returns the shell's operator that rest starts with, if any.
func operatorAt(rest string) string {
	operators := []string{"&&", "||", ">>", "<<", "$(", "&", "|", ">", "<", "`", ";"}
	if runtime.GOOS == "windows" {
		operators[len(operators)-1] = "; " // within a word, it separates the parts of a class path
	}
	for _, operator := range operators {
		if strings.HasPrefix(rest, operator) {
			return strings.TrimSpace(operator)
		}
	}
	return ""
}

func needsShell(operator, command string) error {
	interpreter := "sh -c "
	if runtime.GOOS == "windows" {
		interpreter = "cmd /c "
	}
	oneWord := `"` + strings.ReplaceAll(command, `"`, `"'"'"`) + `"`
	return fmt.Errorf("%s needs a shell, and none runs; write %s to start one, or put the %[1]s in quotes "+
		"if it is plain text", operator, Command(interpreter+oneWord))
}

// Command writes words as one printable line that this system's shell takes literally.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:", r)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, special):
		return word
	case runtime.GOOS == "windows": // for PowerShell
		return "'" + strings.ReplaceAll(text.Printable(word), "'", "''") + "'"
	case text.Printable(word) != word:
		return "$'" + text.Printable(strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(word)) + "'"
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Path keeps a path from being taken for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
