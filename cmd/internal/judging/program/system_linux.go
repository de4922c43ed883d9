package program

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const addressLimit = unix.RLIMIT_AS

// ownProgram still leads to this program after an upgrade has replaced its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

func namelessFile() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), "input"), nil
}

// adoptOrphans makes this process the parent of any descendant whose own parent ends.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// descendants lists the processes below this one, parents before their children.
func descendants() []int {
	family := []int{os.Getpid()}
	for i := 0; i < len(family); i++ {
		lists, _ := filepath.Glob(procFile(family[i], "task/*/children"))
		for _, path := range lists {
			list, _ := os.ReadFile(path) // the process may be gone
			for _, field := range strings.Fields(string(list)) {
				// A child is listed twice if its parent ends meanwhile.
				if child := int(number(field)); !slices.Contains(family, child) {
					family = append(family, child)
				}
			}
		}
	}
	return family[1:]
}

// sample adds up what the tree's processes use now, if there is a limit to hold it against.
func (t *tree) sample(limits Limits) (sum usage) {
	if limits.CPU == 0 && limits.Memory == 0 {
		return sum
	}
	family := descendants()
	if len(family) == 0 { // some kernels list no children
		family = []int{t.leader}
	}
	for _, pid := range family {
		cpu, resident := readStat(pid)
		sum.CPU, sum.Peak = sum.CPU+cpu, sum.Peak+resident
	}
	_, isPast := sum.exceeds(limits)
	if !isPast {
		return usage{CPU: sum.CPU} // the system's own figure for the peak is exact
	}
	if len(family) > 1 { // pages that they share must count once
		sum.Peak = 0
		for _, pid := range family {
			sum.Peak += readShare(pid)
		}
	}
	return sum
}

// readStat returns a process's CPU time, with that of the children it waited for, and its resident bytes.
func readStat(pid int) (cpu time.Duration, resident int64) {
	// The fields are numbered as in proc(5). The second is the name, which may hold anything.
	const state, firstTime, lastTime, pages = 3, 14, 17, 24
	const tick = 10 * time.Millisecond
	stat, _ := os.ReadFile(procFile(pid, "stat"))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= pages-state {
		return 0, 0
	}
	for _, ticks := range fields[firstTime-state : lastTime-state+1] {
		cpu += time.Duration(number(ticks)) * tick
	}
	return cpu, number(fields[pages-state]) * int64(os.Getpagesize())
}

// readShare returns a process's resident bytes, with each shared page divided among those that hold it.
func readShare(pid int) int64 {
	summary, _ := os.ReadFile(procFile(pid, "smaps_rollup"))
	_, share, _ := strings.Cut(string(summary), "\nPss:")
	share, _, _ = strings.Cut(share, "kB")
	return number(strings.TrimSpace(share)) << 10
}

func procFile(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}
