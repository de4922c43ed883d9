package program

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/batch/batch/pipeline"
)

// sums add the two numbers of their input. Where the language allows it, they need a large stack.
var sums = map[string]string{
	"=sum.c": `#include <math.h>
#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", (int)pow(a, b / 8) + b); }`,

	"두 수.cpp": `#include <iostream>
int main() {
#ifdef ONLINE_JUDGE
	volatile int table[9 << 19]; // 18 MB
	int a, b; std::cin >> a >> b;
	for (auto &cell : table) cell = a;
	std::cout << table[b] + b << '\n';
#endif
}`,

	"boj-1000.java": "package study.week1;\n// \xc7\xd1\xb1\xdb, as in public class Other {\n" + `import java.util.Scanner;
class Helper { public static class Nested {} public static void main(String[] a) {} }
public final class Sum {
	static int count(int n) { return n == 0 ? 0 : 1 + count(n - 1); }
	public static void main(String[] arguments) {
		Scanner in = new Scanner(System.in);
		System.out.println(in.nextInt() + in.nextInt() + count(1000000) - 1000000);
	}
}`,

	"sum.py": utf16("# 합\r\nprint(sum(map(int, input().split())))\r\n"),

	"_sum_test.go": "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }",

	"my sum.v2.RS": `fn main() {
	let text = std::io::read_to_string(std::io::stdin()).unwrap();
	println!("{}", text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
}`,
}

func utf16(code string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(code)
	return encoded
}

// source writes a source file in a folder of its own, or skips the test if its compiler is missing.
func source(t *testing.T, name, code string) string {
	t.Helper()
	t.Parallel()
	if compiler := languageOf(name).compile[0]; exec.Command(compiler).Err != nil {
		t.Skip("needs " + compiler)
	}
	if testing.Short() && languageOf(name).name != "C" {
		t.Skip("compilers are slow")
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachLanguageIsBuiltElsewhere(t *testing.T) {
	if len(sums) != len(languages) {
		t.Errorf("there are %d programs for %d languages", len(sums), len(languages))
	}
	for name, code := range sums {
		t.Run(languageOf(name).name, func(t *testing.T) {
			path := source(t, name, code)
			solver := prepare(t, Spec{Source: path}, Limits{Memory: 256 << 20})
			judge(t, solver, pipeline.OK)
			if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
				t.Errorf("the source's folder holds %v", entries)
			}
			solver.runner.Close()
			if _, err := os.Stat(solver.runner.builds[0]); err == nil {
				t.Error("the build is still there")
			}
		})
	}
}

func TestCompilersMessageNamesTheUsersFile(t *testing.T) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			path := source(t, "broken"+l.extensions[0], "this is ) no program\n")
			var runner Runner
			defer runner.Close()
			_, err := runner.Prepare(t.Context(), Spec{Source: path}, Limits{})
			refusal, ok := errors.AsType[*BuildError](err)
			if !ok || !strings.Contains(strings.Join(refusal.Output, "\n"), path) || !strings.HasPrefix(refusal.Cause(), "it does not compile: ") {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func TestMissingCompilerIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var runner Runner
	defer runner.Close()
	_, err := runner.Prepare(t.Context(), Spec{Source: "build.go"}, Limits{})
	if want := "cannot build build.go: Go needs go, which is not on the PATH"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestJavaFileName(t *testing.T) {
	for code, want := range map[string]string{
		"class A { public class B {} }":                                   "Main.java",
		"/* public class A { */ class B { char c = '{'; } public class C": "C.java",
		`class A { String s = "\"{"; }  public abstract class 문자판{}`:      "문자판.java",
	} {
		if got := javaFileName(code); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestSlowerLanguagesGetMoreTime(t *testing.T) {
	for spec, seconds := range map[Spec]time.Duration{
		{Command: "./a.out"}: 2, {Source: "a.cpp"}: 2, {Source: "a b.java"}: 5, {Command: "java -cp . Main"}: 5,
		{Command: "./solve.py"}: 30, {Command: "/usr/bin/python3.12 -m solve"}: 30,
	} {
		if got := spec.UsualCPU(1); got != seconds*time.Second {
			t.Errorf("%v: got %v", spec, got)
		}
		if got := spec.UsualCPU(0.001); got != min(seconds, 3)*time.Second {
			t.Errorf("%v, on a small puzzle: got %v", spec, got)
		}
	}
}
