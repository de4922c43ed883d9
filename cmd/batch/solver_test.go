package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// solverMain is "solver PUZZLE [MISTAKE]", a contestant's program, or "solver MISBEHAVIOUR".
func solverMain() {
	switch mode := os.Args[1]; mode {
	case "unicorn", "letterboard":
		input, _ := io.ReadAll(os.Stdin)
		fmt.Println(contestants[mode].solve(strings.Fields(string(input)), mistake(strings.Join(os.Args[2:], ""))))
	case "needs-large": // is wrong if the largest letter board has a walk
		input, _ := io.ReadAll(os.Stdin)
		answer := solveLetterBoard(strings.Fields(string(input)), "")
		if strings.HasPrefix(string(input), "100 100 ") {
			answer *= 2
		}
		fmt.Println(answer)
	case "print": // without reading
		fmt.Println(strings.Join(os.Args[2:], "|"))
	case "environment-to":
		_ = os.WriteFile(os.Args[2], []byte(strings.Join(os.Environ(), "\n")+"\n"), 0o666)
		fmt.Println(28)
	case "only-on": // only-on FILE crashes unless its input has that file's bytes
		input, _ := io.ReadAll(os.Stdin)
		known, _ := os.ReadFile(os.Args[2])
		if string(input) != string(known) {
			os.Exit(3)
		}
		fmt.Println(28)
	case "copy-to":
		input, _ := io.ReadAll(os.Stdin)
		_ = os.WriteFile(os.Args[2], input, 0o666)
	case "fail":
		fmt.Println(28)
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 100_000), "\x1b[31mout of range\n")
		os.Exit(3)
	case "kill-itself":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Hour)
	case "flood":
		for {
			fmt.Print(strings.Repeat("7", 4096))
		}
	case "leave-child", "wait-for-child":
		child := exec.Command("solver", "hang")
		child.Stdout, child.SysProcAttr = os.Stdout, childAttributes(mode == "wait-for-child")
		if child.Start() != nil || os.WriteFile("child.pid", fmt.Append(nil, child.Process.Pid), 0o666) != nil {
			os.Exit(9)
		}
		if fmt.Println(28); mode == "wait-for-child" {
			_ = child.Wait()
		}
	case "fail-on": // fail-on FOLDER N... is a right letter board solver, but for its Nth runs (or N:wrong, N:slow)
		run := 1
		for os.Mkdir(filepath.Join(os.Args[2], strconv.Itoa(run)), 0o777) != nil {
			run++
		}
		switch is := func(suffix string) bool { return slices.Contains(os.Args[3:], strconv.Itoa(run)+suffix) }; {
		case is(""):
			os.Exit(3)
		case is(":wrong"):
			fmt.Print(9)
		case is(":slow"):
			os.Args = []string{"solver", "spin"}
			solverMain()
		}
		os.Args = []string{"solver", "letterboard"}
		solverMain()
	case "spin":
		for {
			runtime.Gosched()
		}
	case "hoard":
		held := strings.Repeat("x", 300<<20)
		fmt.Println(28, held[:0])
	case "hang":
		fmt.Print(strings.Join(os.Args[2:], ""))
		time.Sleep(time.Hour)
	}
}
