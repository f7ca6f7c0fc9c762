//go:build unix

package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// Detach keeps the terminal's Ctrl-C from the child, which is still needed to replay the tests found so far.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// inherit hands a pipe to a detached child and returns the number by which the child knows it.
func inherit(cmd *exec.Cmd, pipe *os.File) string {
	cmd.ExtraFiles = append(cmd.ExtraFiles, pipe)
	return strconv.Itoa(2 + len(cmd.ExtraFiles))
}

// WasKilled reports whether a JVM was ended by a signal that asks for that, and not by one that means a crash.
// On those that it can catch, it exits with 128 and the signal's number.
func WasKilled(state *os.ProcessState) bool {
	if state == nil {
		return false
	}
	signal := syscall.Signal(state.ExitCode() - 128)
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		signal = status.Signal()
	}
	return signal == syscall.SIGKILL || signal == syscall.SIGTERM || signal == syscall.SIGINT || signal == syscall.SIGHUP
}
