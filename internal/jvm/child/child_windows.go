package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// Detach keeps the console's Ctrl-C from the child, which is still needed to replay the tests found so far.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// inherit hands a pipe to a detached child and returns the number by which the child knows it.
func inherit(cmd *exec.Cmd, pipe *os.File) string {
	handle := syscall.Handle(pipe.Fd())
	// If this fails, so does starting the child, with a better message.
	_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
	cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, handle)
	return strconv.FormatUint(uint64(handle), 10)
}

// WasKilled reports false: on Windows a process that is ended from outside has an ordinary exit code.
func WasKilled(*os.ProcessState) bool { return false }
