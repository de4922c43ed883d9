//go:build !unix

package output

func peekShort(string) []byte { return nil }
