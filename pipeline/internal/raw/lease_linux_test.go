package raw

import (
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReadWaitsForALease(t *testing.T) {
	path := filepath.Join(t.TempDir(), "1.out")
	if err := os.WriteFile(path, []byte("28\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	held, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGIO)
	defer signal.Stop(asked)
	if _, err := unix.FcntlInt(held.Fd(), unix.F_SETLEASE, unix.F_WRLCK); err != nil {
		t.Skip("this file system has no leases:", err)
	}
	go func() {
		<-asked
		_ = held.Close()
	}()
	if content, err := ReadStart(t.Context(), path, 100); string(content) != "28\n" {
		t.Errorf("got %q, %v", content, err)
	}
}
