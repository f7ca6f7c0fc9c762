//go:build unix && !linux

package solve

import "syscall"

// detached keeps the terminal's Ctrl-C from the child. If we are killed, it ends
// after its query, when it finds its input closed.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
