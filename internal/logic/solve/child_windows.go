package solve

import (
	"os"
	"syscall"
)

// detached keeps the console's Ctrl-C from the child. If we are killed, it ends
// after its query, when it finds its input closed.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(p *os.Process) error { return p.Kill() }
