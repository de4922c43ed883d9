//go:build unix

package console

import (
	"os"

	"golang.org/x/sys/unix"
)

const endOfInput = "Ctrl-D"

func enableEscapes(*os.File) bool { return true }

// isInBackground reports whether the terminal now belongs to another job, such as the shell's prompt.
func isInBackground(terminal *os.File) bool {
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0) // a process always has a group
	return err == nil && foreground != own
}
