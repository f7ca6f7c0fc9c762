//go:build unix

package trace

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the executor a process group, since it is usually a script that starts a JVM.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killAll(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
