//go:build unix

package program

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// A launcher hands each run to a supervisor, and keeps the idle ones for the next.
type launcher struct {
	mu   sync.Mutex
	idle []*supervisor
}

// start starts a run. wait must be called, and stops the run if its context ends first.
func (l *launcher) start(r request, files [3]*os.File) (wait func(context.Context) (usage, error), err error) {
	s, err := l.take()
	if err != nil {
		return nil, fmt.Errorf("its supervisor did not start: %w", err)
	}
	rights := syscall.UnixRights(int(files[0].Fd()), int(files[1].Fd()), int(files[2].Fd()))
	if _, _, err = s.socket.WriteMsgUnix([]byte{0}, rights, nil); err == nil {
		err = send(s.socket, r)
	}
	if err != nil {
		return nil, s.lost(err)
	}
	return func(ctx context.Context) (used usage, err error) {
		keepOpen := context.AfterFunc(ctx, func() { _ = s.socket.CloseWrite() })
		err = json.NewDecoder(s.socket).Decode(&used)
		isOpen := keepOpen()
		switch {
		case err != nil:
			return used, s.lost(err)
		case isOpen:
			l.put(s)
		default:
			s.close()
		}
		return used, nil
	}, nil
}

func (l *launcher) take() (*supervisor, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.idle) == 0 {
		return startSupervisor()
	}
	s := l.idle[len(l.idle)-1]
	l.idle = l.idle[:len(l.idle)-1]
	return s, nil
}

func (l *launcher) put(s *supervisor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, s)
}

func (l *launcher) close() {
	for _, s := range l.idle {
		s.close()
	}
	l.idle = nil
}

// A supervisor is batch's handle on one such process.
type supervisor struct {
	process *exec.Cmd
	socket  *net.UnixConn
}

func startSupervisor() (*supervisor, error) {
	path, err := ownProgram()
	if err != nil {
		return nil, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	// In a process group of its own, it is spared what the terminal or a shell sends to batch's.
	s := &supervisor{socket: ours, process: &exec.Cmd{
		Path: path, Args: []string{supervisorName}, Stdin: theirs, SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}}
	err = s.process.Start()
	_ = theirs.Close()
	if err == nil {
		_, err = ours.Read(make([]byte, 1))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func socketPair() (ours *net.UnixConn, theirs *os.File, err error) {
	syscall.ForkLock.RLock() // so that no other child inherits them meanwhile
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	file, theirs := os.NewFile(uintptr(pair[0]), ""), os.NewFile(uintptr(pair[1]), "")
	defer file.Close()
	if ours, err = socketOf(file); err != nil {
		_ = theirs.Close()
	}
	return ours, theirs, err
}

func (s *supervisor) close() {
	_ = s.socket.Close()
	_ = s.process.Wait() // it has nothing more to say
}

func (s *supervisor) lost(cause error) error {
	s.close()
	return fmt.Errorf("its supervisor ended (%v): %w", s.process.ProcessState, cause)
}
