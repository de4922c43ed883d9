// Slowdisk shows a folder at a mount point as a network file system would: each request that
// reaches the server waits, and any number may wait at once. It needs root, and ends on SIGTERM.
//
//	slowdisk FOLDER MOUNTPOINT DELAY
package main

import (
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"
)

type slow struct {
	fuse.RawFileSystem
	delay time.Duration
}

func (s slow) Open(cancel <-chan struct{}, in *fuse.OpenIn, out *fuse.OpenOut) fuse.Status {
	time.Sleep(s.delay)
	return s.RawFileSystem.Open(cancel, in, out)
}

func (s slow) OpenDir(cancel <-chan struct{}, in *fuse.OpenIn, out *fuse.OpenOut) fuse.Status {
	time.Sleep(s.delay)
	return s.RawFileSystem.OpenDir(cancel, in, out)
}

func (s slow) Create(cancel <-chan struct{}, in *fuse.CreateIn, name string, out *fuse.CreateOut) fuse.Status {
	time.Sleep(s.delay)
	return s.RawFileSystem.Create(cancel, in, name, out)
}

func (s slow) Fsync(<-chan struct{}, *fuse.FsyncIn) fuse.Status {
	time.Sleep(s.delay)
	return fuse.OK
}

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: slowdisk FOLDER MOUNTPOINT DELAY")
	}
	delay, err := time.ParseDuration(os.Args[3])
	if err != nil {
		log.Fatal(err)
	}
	root, err := fs.NewLoopbackRoot(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	cached := time.Minute
	options := &fs.Options{EntryTimeout: &cached, AttrTimeout: &cached, NegativeTimeout: &cached}
	options.DirectMountStrict, options.MaxBackground = true, 256
	server, err := fuse.NewServer(slow{fs.NewNodeFS(root, options), delay}, os.Args[2], &options.MountOptions)
	if err != nil {
		log.Fatal(err)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	go func() {
		<-signals
		if err := server.Unmount(); err != nil {
			log.Fatal(err)
		}
	}()
	server.Serve()
}
