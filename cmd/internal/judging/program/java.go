package program

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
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

const (
	// jvmOwnMemory is what the JVM may use besides its heap: its code, and the stacks.
	jvmOwnMemory   = 96 << 20
	jvmOutOfMemory = "Terminating due to java.lang.OutOfMemoryError"
)

var jvmCannotStart = []string{
	"Error occurred during initialization of", "Could not create the Java Virtual Machine",
	"Could not find or load main class", "Error: Main method ", "Unable to access jarfile",
	"no main manifest attribute", "java.lang.UnsupportedClassVersionError",
	"There is insufficient memory for the Java Runtime Environment",
}

// jvm returns Baekjoon's command, but that the memory limit is the size of the heap, as on Kattis.
// The collector then clears garbage away before the limit is reached, and no sooner than it must.
func jvm(limits Limits, program ...string) []string {
	const largestStack, firstHeap, usualHeap = 1 << 30, 1024 << 20, 1920 << 20
	const leastHeap = 4 << 20 // that the JVM starts with
	heap := max(leastHeap, cmp.Or(limits.Memory, usualHeap))
	return append([]string{
		"java", fmt.Sprintf("-Xss%dm", min(limits.threadStack(), largestStack)>>20),
		fmt.Sprintf("-Xms%dm", min(heap, firstHeap, machine().memory/2)>>20), fmt.Sprintf("-Xmx%dm", heap>>20),
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError",
		"-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
	}, program...)
}

func javaCommand(b build) ([]string, error) {
	class, err := javaMainClass(b)
	return jvm(b.limits, "-classpath", b.dir, class), err
}

// javaMainClass finds the class with a main method, in whatever package it is. Whether that method
// can start a program is left to the JVM, since newer ones also take a main with no arguments.
func javaMainClass(b build) (string, error) {
	var public, classic, others []string
	files := os.DirFS(b.dir)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".class" {
			return err
		}
		// A class file holds each method's name after its length, and each method's type.
		content, err := fs.ReadFile(files, name)
		switch class := strings.TrimSuffix(name, ".class"); {
		case !bytes.Contains(content, []byte("\x00\x04main")):
		case path.Base(class)+".java" == filepath.Base(b.files[0]):
			public = append(public, class)
		case bytes.Contains(content, []byte("([Ljava/lang/String;)V")):
			classic = append(classic, class)
		default:
			others = append(others, class)
		}
		return err
	})
	for _, classes := range [][]string{public, classic, others} {
		if len(classes) > 1 {
			return "", fmt.Errorf("%s each have a main method; make one of them public", strings.Join(classes, " and "))
		}
		if len(classes) == 1 {
			return strings.ReplaceAll(classes[0], "/", "."), err
		}
	}
	return "", cmp.Or(err, errors.New("no class has a main method"))
}
