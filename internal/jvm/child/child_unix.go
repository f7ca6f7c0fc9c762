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
