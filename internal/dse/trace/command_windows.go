package trace

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate keeps the console's Ctrl-C from the executor, so that it does not look like a crash.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killAll ends only the executor itself: Windows has no group to kill.
func killAll(p *os.Process) error { return p.Kill() }
