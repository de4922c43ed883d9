package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to act on escape sequences.
func enableEscapes(terminal *os.File) bool {
	var mode uint32
	handle := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

const endOfInput = "Ctrl-Z and Enter"

func isInBackground(*os.File) bool { return false }
