//go:build !unix

package safefile

func peekShort(string) []byte { return nil }
