//go:build !linux

package memory

func addressRoom() uint64 { return 0 }

// SaveAddresses is needed only on Linux.
func SaveAddresses() {}

// OwnVariables names none, since only SaveAddresses sets any.
func OwnVariables() []string { return nil }
