package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// solverMain is "solver PUZZLE [BUG]", a contestant's program, or "solver MISBEHAVIOUR".
func solverMain() {
	switch mode := os.Args[1]; mode {
	case "unicorn", "letterboard":
		input, _ := io.ReadAll(os.Stdin)
		fields := strings.Fields(string(input))
		reach, _ := strconv.Atoi(fields[2])
		if bug := strings.Join(os.Args[2:], ""); mode == "unicorn" {
			fmt.Println(solveUnicorn(fields[4:], fields[3], bug))
		} else {
			fmt.Println(solveLetterBoard(fields[3:len(fields)-1], fields[len(fields)-1], reach, bug))
		}
	case "print": // without reading
		fmt.Println(strings.Join(os.Args[2:], "|"))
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
	case "hang":
		fmt.Print(strings.Join(os.Args[2:], ""))
		time.Sleep(time.Hour)
	}
}

func solveUnicorn(board []string, word, bug string) int64 {
	const modulus = 1_000_000_007
	rows, cols := len(board), len(board[0])
	before, after := make([]int64, (rows+1)*(cols+1)), make([]int64, (rows+1)*(cols+1))
	box := func(r, c, down, across int) int64 {
		top, left, bottom, right := max(r-down, 0), max(c-across, 0), min(r+down+1, rows), min(c+across+1, cols)
		return before[bottom*(cols+1)+right] - before[top*(cols+1)+right] - before[bottom*(cols+1)+left] + before[top*(cols+1)+left]
	}
	for i := range word {
		for r := range rows {
			var run int64
			for c := range cols {
				ways := box(r, c, rows, cols) - box(r, c, 1, cols) - box(r, c, rows, 1) + box(r, c, 1, 1)
				if bug != "two-two" {
					ways -= box(r, c, 2, 2) - box(r, c, 2, 1) - box(r, c, 1, 2) + box(r, c, 1, 1)
				}
				if i == 0 {
					ways = 1
				}
				if board[r][c] == word[i] {
					run += ways
				}
				after[(r+1)*(cols+1)+c+1] = (after[r*(cols+1)+c+1] + run) % modulus
			}
		}
		before, after = after, before
	}
	if bug == "negative" {
		return before[len(before)-1]
	}
	return (before[len(before)-1] + modulus) % modulus
}

func solveLetterBoard(board []string, word string, reach int, bug string) (total uint64) {
	known, visiting := map[[3]int]uint64{}, map[[2]int]bool{}
	var ways func(r, c, i int) uint64
	ways = func(r, c, i int) (sum uint64) {
		if r < 0 || r >= len(board) || c < 0 || c >= len(board[0]) || board[r][c] != word[i] || visiting[[2]int{r, c}] {
			return 0
		}
		if i == len(word)-1 {
			return 1
		}
		if sum, ok := known[[3]int{r, c, i}]; ok {
			return sum
		}
		if bug == "no-revisit" {
			visiting[[2]int{r, c}] = true
			defer delete(visiting, [2]int{r, c})
		}
		if bug == "stay" {
			sum = ways(r, c, i+1)
		}
		for d := 1; d <= reach; d++ {
			sum += ways(r-d, c, i+1) + ways(r+d, c, i+1) + ways(r, c-d, i+1) + ways(r, c+d, i+1)
		}
		if bug != "no-memo" && bug != "no-revisit" {
			known[[3]int{r, c, i}] = sum
		}
		return sum
	}
	for r := range board {
		for c := range board[r] {
			total += ways(r, c, 0)
		}
	}
	return total
}
