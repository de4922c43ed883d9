//go:build unix

package program

// On Unix, solvers are started by a supervisor: this same program under another name, which runs
// one solver at a time. It does three things that batch cannot do itself.
//
//   - It outlives batch, even after SIGKILL, and then kills the solver.
//   - Every process below it belongs to one run, so none can slip out of that run's accounts.
//   - It is small. Linux starts a process's peak memory at the size of its parent.
//
// The two talk over a socket. The supervisor sends one byte when it is ready. For each run, batch
// sends one byte that carries the solver's three standard files, and a request in JSON, and the
// supervisor answers with the usage. When batch's side closes, it stops the run, answers and exits.

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
)

const supervisorName = "solver-supervisor"

// init takes over before main, so that every program with this package can be a supervisor, tests too.
func init() {
	if len(os.Args) == 1 && os.Args[0] == supervisorName {
		if serve() != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// An order is a request with the files for it.
type order struct {
	request
	files [3]*os.File
}

func serve() error {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(10) // to stay small
	outliveSignals()
	adoptOrphans()
	// Go raised the limit on open files at the start, and a solver must not inherit that. Only Exec
	// puts the first limit back, which it does before it fails.
	_ = syscall.Exec("", nil, nil)
	socket, err := socketOf(os.Stdin)
	if err != nil {
		return err
	}
	if _, err := socket.Write([]byte{0}); err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	orders := make(chan order)
	go func() {
		for o, err := receive(socket); err == nil; o, err = receive(socket) {
			orders <- o
		}
		cancel()
		close(orders)
	}()
	for o := range orders {
		used := supervise(ctx, o.request, o.files)
		closeAll(o.files[:])
		if err := send(socket, used); err != nil {
			return err
		}
	}
	return nil
}

// outliveSignals leaves it to batch when to stop, if a scheduler signals every process of a job.
// The signals are caught and not ignored, because the solver would inherit that.
func outliveSignals() {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}

func socketOf(file *os.File) (*net.UnixConn, error) {
	connection, err := net.FileConn(file)
	if socket, ok := connection.(*net.UnixConn); ok {
		return socket, nil
	}
	return nil, errors.Join(errors.New("no Unix socket"), err)
}

// send adds no line end, which a decoder could leave unread before the next message.
func send[T request | usage](socket *net.UnixConn, message T) error {
	encoded, err := json.Marshal(message)
	if err == nil {
		_, err = socket.Write(encoded)
	}
	return err
}

func receive(socket *net.UnixConn) (o order, err error) {
	control := make([]byte, syscall.CmsgSpace(4*len(o.files)))
	_, size, _, _, err := socket.ReadMsgUnix(make([]byte, 1), control)
	if err != nil {
		return o, err
	}
	messages, err := syscall.ParseSocketControlMessage(control[:size])
	if err != nil || len(messages) != 1 {
		return o, errors.New("no files came")
	}
	descriptors, err := syscall.ParseUnixRights(&messages[0])
	if err != nil || len(descriptors) != len(o.files) {
		return o, errors.New("too few files came")
	}
	for i, descriptor := range descriptors {
		o.files[i] = os.NewFile(uintptr(descriptor), "")
	}
	err = json.NewDecoder(socket).Decode(&o.request)
	return o, err
}
