package program

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// javaFileName returns the name of the public class, which javac wants the file to have.
// People keep "public class Main" in files that are named after the problem.
func javaFileName(code string) string {
	const skipped = `//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	const public = `\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+([\pL\pN_$]+)`
	depth := 0
	for _, token := range regexp.MustCompile(`(?s)`+skipped+`|[{}]|`+public).FindAllStringSubmatch(code, -1) {
		switch {
		case token[0] == "{":
			depth++
		case token[0] == "}":
			depth--
		case token[1] != "" && depth == 0:
			return token[1] + ".java"
		}
	}
	return "Main.java"
}

// javaCommand starts with a small heap, so that the peak memory is what the solver needs and
// not a share of the machine's.
func javaCommand(b build) ([]string, error) {
	class, err := javaMainClass(b)
	const largestStack = 1 << 30 // that Java accepts
	stack := fmt.Sprintf("-Xss%dm", min(b.limits.stack(), largestStack)>>20)
	return []string{"java", stack, "-Xms16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-classpath", b.dir, class}, err
}

// javaMainClass finds the class with a main method, in whatever package it is.
func javaMainClass(b build) (string, error) {
	var classes []string
	files := os.DirFS(b.dir)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".class" {
			return err
		}
		// A class file holds each method's name after its length, and each method's type.
		content, err := fs.ReadFile(files, name)
		if bytes.Contains(content, []byte("\x00\x04main")) && bytes.Contains(content, []byte("([Ljava/lang/String;)V")) {
			classes = append(classes, strings.TrimSuffix(name, ".class"))
		}
		return err
	})
	public := strings.TrimSuffix(javaFileName(b.code), ".java")
	if i := slices.IndexFunc(classes, func(class string) bool { return path.Base(class) == public }); i >= 0 {
		classes = classes[i : i+1]
	}
	switch {
	case err != nil:
		return "", err
	case len(classes) == 0:
		return "", errors.New("no class has a main method")
	case len(classes) > 1:
		return "", fmt.Errorf("%s each have a main method; make one of them public", strings.Join(classes, " and "))
	}
	return strings.ReplaceAll(classes[0], "/", "."), nil
}
