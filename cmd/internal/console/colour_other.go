//go:build !windows

package console

func enableColour() bool { return true }
