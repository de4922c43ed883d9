//go:build !linux

package memory

func addressRoom() uint64 { return 0 }
