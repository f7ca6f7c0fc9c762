package solve

import "syscall"

// detached keeps the terminal's Ctrl-C from the child, and ends it if we are killed.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
