//go:build !unix

package disk

func peekShort(string) []byte { return nil }
