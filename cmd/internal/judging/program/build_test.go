package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
#if defined(ONLINE_JUDGE) && defined(BOJ)
	volatile int table[9 << 19]; // 18 MB
	int a, b; std::cin >> a >> b;
	for (auto &cell : table) cell = a;
	std::cout << table[b] + b << '\n';
#endif
}`,

	"boj-1000.java": "package study.week1;\n// \xc7\xd1\xb1\xdb, as in public class Other {\n" +
		`import java.util.Scanner;
class Helper { public static class Nested {} public static void main(String[] a) {} }
public final class Sum {
	static int count(int n) { return n == 0 ? 0 : 1 + count(n - 1); }
	public static void main(String[] arguments) {
		Scanner in = new Scanner(System.in);
		System.out.println(in.nextInt() + in.nextInt() + count(1000000) - 999998
			- Integer.getInteger("ONLINE_JUDGE") - Integer.getInteger("BOJ"));
	}
}`,

	"sum.py": utf16("# 합\r\nprint(sum(map(int, input().split())))\r\n"),

	"1000.kt": `fun count(n: Int): Int = if (n == 0) 0 else 1 + count(n - 1)
fun main() = println(readln().split(" ").sumOf { it.toInt() } + count(1000000) - 999999 -
	System.getProperty("BOJ").toInt())`,

	"sum.js": `const count = n => n && 1 + count(n - 1);
const [a, b] = require("fs").readFileSync(0).toString().split(" ").map(Number);
console.log(a + b + count(200000) - 200000);`,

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
	return filepath.Join(folder(t, map[string]string{name: code}), name)
}

// folder is source for several files.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	for name, code := range files {
		if l := languageOf(name); l != nil {
			needs(t, l)
		}
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777),
			os.WriteFile(path, []byte(code), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func needs(t *testing.T, l *language) {
	t.Helper()
	if compiler := l.compile[0][0]; exec.Command(compiler).Err != nil {
		t.Skip("needs " + compiler)
	}
	if quick() && l.name != "C" {
		t.Skip("compilers are slow, so this needs BATCH_SWEEPS=1")
	}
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
			if !ok || !strings.Contains(strings.Join(refusal.Output, "\n"), path) ||
				!strings.HasPrefix(refusal.Cause(), "it does not compile: ") {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func TestFolderIsOneProgram(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"C": {
			"solve.c": "#include <stdio.h>\n#include \"lib/n.h\"\nint main() { printf(\"%d\", n()); }",
			"lib/n.h": "int n();",
			"lib/n.c": "// \xc7\xd1 int main() {}\nint n() { return 28; }", "build/stale.c": "int main() {}",
		},
		"Java": {
			"boj.java":    "public class Main { public static void main(String[] a) { System.out.println(lib.N.n); } }",
			"lib/N.java":  "package lib; public class N { public static int n = 28; }",
			"Helper.java": "class Helper {}",
		},
		"Java with two mains": {
			"Main.java": "public class Main { public static void main(String[] a) { System.out.println(Lib.n); } }",
			"Lib.java":  "public class Lib { static int n = 28; public static void main(String[] a) {} }",
		},
		"Kotlin":      {"a.kt": "fun main() = println(n)", "b.kt": "val n = 28"},
		"Python":      {"__main__.py": "import a\nprint(a.n)", "a.py": "n = 28", "unused.py": ""},
		"Python main": {"main.py": "from lib.a import n\nprint(n)", "lib/a.py": "n = 28", "lib/__init__.py": ""},
		"JavaScript":  {"main.js": `console.log(require("./a"))`, "a.js": "module.exports = 28"},
		"Go": {"z.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Println(n) }",
			"a.go": "package main\nconst n = 28"},
		"Rust": {"main.rs": `mod a; fn main() { println!("{}", a::N); }`, "a.rs": "pub const N: i32 = 28;"},
	} {
		t.Run(name, func(t *testing.T) {
			judge(t, prepare(t, Spec{Source: folder(t, files)}, Limits{}), pipeline.OK)
		})
	}
}

func TestJavaScriptFindsTheFilesBesideIt(t *testing.T) {
	dir := folder(t, map[string]string{"solve.js": `console.log(require("./a"))`, "a.js": "module.exports = 28"})
	judge(t, prepare(t, Spec{Source: filepath.Join(dir, "solve.js")}, Limits{}), pipeline.OK)
}

func TestPythonPrefersStandardModulesToTheFilesBesideIt(t *testing.T) {
	dir := folder(t, map[string]string{
		"solve.py": "import helper, queue\nqueue.Queue()\nif __name__ == '__main__': print(helper.n)",
		"queue.py": "import queue\nqueue.Queue()\nprint(28)", "helper.py": "n = 28",
		"forgets.py": "sys.exit(print(28))",
	})
	for name, want := range map[string]pipeline.Status{
		"solve.py": pipeline.OK, "queue.py": pipeline.OK, "forgets.py": pipeline.Crash,
	} {
		judge(t, prepare(t, Spec{Source: filepath.Join(dir, name)}, Limits{}), want)
	}
}

// Java 25 runs such a program, and an older JVM says that it cannot.
func TestJavaMainWithoutArgumentsIsLeftToTheJVM(t *testing.T) {
	path := source(t, "a.java", "class Solve { void main() { System.out.println(28); } }")
	v, err := prepare(t, Spec{Source: path}, Limits{}).Judge(t.Context(), nil, "28")
	isRefused := v.Status == pipeline.Error && strings.Contains(v.Message, "Main method not found in class Solve")
	if err != nil || v.Status != pipeline.OK && !isRefused {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestFolderWithLinksIsListedOnce(t *testing.T) {
	dir := folder(t, map[string]string{"a/1.txt": "", ".hidden": ""})
	loop, alias := filepath.Join(dir, "a", "loop"), filepath.Join(dir, "0")
	if err := errors.Join(os.Symlink("..", loop), os.Symlink("a", alias)); err != nil {
		t.Skip(err)
	}
	if files, _, err := ListFolder(dir); err != nil || len(files) != 1 || !strings.HasSuffix(files[0], "/a/1.txt") {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestFirstErrorHasWords(t *testing.T) {
	if got := firstError([]string{"#", "# There is insufficient memory"}); got != "# There is insufficient memory" {
		t.Error(got)
	}
}

func TestEachStandardOfCPlusPlusBuilds(t *testing.T) {
	const start = "#include <cstdio>\n#include <cmath>\nusing namespace std;\n"
	for name, code := range map[string]string{
		"keyword": `int main() { int requires = 28; printf("%d", requires); }`,
		"name":    `int lerp = 28; int main() { printf("%d", lerp); }`,
		"23":      "#include <string>\n" + `int main() { printf("%d", 27 + string("ab").contains("a")); }`,
		"newer":   `consteval int n() { return 28; } int main() { printf("%d", n()); }`,
	} {
		t.Run(name, func(t *testing.T) {
			judge(t, prepare(t, Spec{Source: source(t, "a.cpp", start+code)}, Limits{}), pipeline.OK)
		})
	}
}

func TestRustOnWindowsHasAFlagForEachLinker(t *testing.T) {
	commands := rustc("windows")
	if len(commands) != 2 || !slices.Contains(commands[0], "-Clink-arg=/STACK:536870912") ||
		!slices.Contains(commands[1], "-Clink-arg=-Wl,--stack,536870912") {
		t.Errorf("got %q", commands)
	}
}

func TestJVMKnowsTheMemoryLimit(t *testing.T) {
	const keeps = `public class Main { public static void main(String[] a) throws Exception {
		int[][] live = new int[%d][];
		Thread work = new Thread(() -> { for (int i = 0; i < 3000; i++) live[i %% live.length] = new int[100000]; });
		work.start(); work.join();
		System.out.println(28); } }`
	// Each array has 0.38 MiB.
	for arrays, want := range map[int]pipeline.Status{85: pipeline.OK, 220: pipeline.OK, 400: pipeline.Memory} {
		t.Run(fmt.Sprint(arrays), func(t *testing.T) {
			judge(
				t,
				prepare(t, Spec{Source: source(t, "Main.java", fmt.Sprintf(keeps, arrays))}, Limits{Memory: 128 << 20}),
				want,
			)
		})
	}
}

func TestEmptyProgramsRun(t *testing.T) {
	for i, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			solver := prepare(t, Spec{Source: source(t, "empty"+l.extensions[0], l.empty)}, Limits{})
			if v := judge(t, solver, pipeline.Wrong); v.Manner != "silent" || solver.language != &languages[i] {
				t.Errorf("got %+v", v)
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
		{Command: "./solve.py"}: 30, {Command: "/usr/bin/python3.12 -m solve"}: 30, {Source: "a.py3"}: 30,
		{Command: "node a"}: 8, {Source: "a.kt"}: 5,
	} {
		solver := Solver{language: languageIn(spec.Words())}
		if got := solver.UsualCPU(1); got != seconds*time.Second {
			t.Errorf("%v: got %v", spec, got)
		}
		if got := solver.UsualCPU(0.001); got != min(seconds, 3)*time.Second {
			t.Errorf("%v, on a small puzzle: got %v", spec, got)
		}
	}
}
