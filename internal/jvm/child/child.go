// Package child starts and stops the JVMs that Clew talks to.
//
// A child gets two pipes of its own, so nothing that its code prints or reads can disturb the conversation.
// It must halt when the pipe of requests closes. Then it never outlives Clew, even if Clew is killed.
package child

import (
	"errors"
	"os"
	"os/exec"
	"time"

	"clew/internal/platform/wire"
)

// A Process is a running JVM, and the connection to it.
type Process struct {
	*wire.Conn
	Cmd               *exec.Cmd
	requests, replies *os.File
}

// Start runs a command with the numbers of the two pipes as its last arguments, which is what Wire.java expects.
// No reply may exceed maxReply bytes. The caller must call [Process.Stop].
func Start(cmd *exec.Cmd, maxReply uint32) (*Process, error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirRequests.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer theirReplies.Close()

	cmd.WaitDelay = time.Second // A process that the JVM started may keep its standard output open.
	Detach(cmd)
	cmd.Args = append(cmd.Args, inherit(cmd, theirRequests), inherit(cmd, theirReplies))
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, requests.Close(), replies.Close())
	}
	return &Process{Conn: wire.NewConn(replies, requests, maxReply), Cmd: cmd, requests: requests, replies: replies}, nil
}

// HangUp closes the pipe of requests. The JVM takes that to mean that Clew is gone, so it deletes its files and halts.
func (p *Process) HangUp() { _ = p.requests.Close() }

// Kill ends the JVM without waiting for it, so that a Receive on another goroutine fails.
func (p *Process) Kill() { _ = p.Cmd.Process.Kill() }

// Stop gives the JVM some time to end by itself, kills it after that, and waits until it is gone.
// Cmd.ProcessState then tells how it ended.
func (p *Process) Stop(grace time.Duration) {
	defer time.AfterFunc(grace, p.Kill).Stop()
	_ = p.Cmd.Wait()
	p.HangUp()
	_ = p.replies.Close()
}
