//go:build unix

package program

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"syscall"

	"github.com/batch/batch/pipeline/schedule"
)

// A launcher hands each run to a supervisor, and keeps the idle ones for the next.
type launcher struct {
	mu   sync.Mutex
	idle []*supervisor
}

// run stops the program at its limit on wall time, or when the context ends.
func (l *launcher) run(ctx context.Context, r request, input []byte) (done outcome, err error) {
	s, err := l.take()
	if err != nil {
		return done, fmt.Errorf("its supervisor did not start: %w", err)
	}
	// If these fail, the answer or the lack of one says why.
	_ = json.NewEncoder(s.requests).Encode(r)
	_, _ = s.requests.Write(input)
	ctx, cancel := schedule.WithTimeout(ctx, r.Limits.Wall)
	defer cancel()
	keepOpen := context.AfterFunc(ctx, func() { _ = s.requests.Close() })
	err = receive(s.outcomes, &done)
	// A supervisor that has held much output would add that to the next solver's peak.
	const muchOutput = 16 << 10
	if keepOpen() && err == nil && done.StartError == "" && len(done.Stdout) < muchOutput {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.idle = append(l.idle, s)
		return done, nil
	}
	s.close()
	if err != nil {
		return done, fmt.Errorf("its supervisor ended (%v): %w", s.process.ProcessState, err)
	}
	return done, nil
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

func (l *launcher) close() {
	for _, s := range l.idle {
		s.close()
	}
	l.idle = nil
}

// A supervisor is batch's handle on one such process.
type supervisor struct {
	process  *exec.Cmd
	requests io.WriteCloser
	outcomes *bufio.Reader
}

func startSupervisor() (*supervisor, error) {
	path, pathErr := ownProgram()
	// In a process group of its own, it is spared what the terminal or a shell sends to batch's.
	process := &exec.Cmd{Path: path, Args: []string{supervisorName}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	requests, inErr := process.StdinPipe()
	outcomes, outErr := process.StdoutPipe()
	if err := errors.Join(pathErr, inErr, outErr); err != nil {
		return nil, err
	}
	s := &supervisor{process, requests, bufio.NewReader(outcomes)}
	err := process.Start()
	if err == nil {
		_, err = s.outcomes.ReadByte()
	}
	if err != nil {
		s.close()
	}
	return s, err
}

func (s *supervisor) close() {
	_ = s.requests.Close()
	_ = s.process.Wait() // it has nothing more to say
}
