//go:build unix

package solve

import (
	"os"
	"syscall"
)

// killGroup also ends the solver behind a wrapper script.
func killGroup(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
