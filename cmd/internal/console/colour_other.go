//go:build !windows

package console

import "os"

func enableColour(*os.File) bool { return true }
