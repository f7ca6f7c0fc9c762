package solve

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// A child is one run of a solver program, and the pipes to it.
type child struct {
	process *os.Process
	input   io.WriteCloser
	output  *os.File
	lines   *bufio.Scanner
	exited  chan struct{}
}

const (
	// endOfReply is echoed after each request, so that a reply of any shape has an end.
	endOfReply = "end-of-reply"
	maxReply   = 4 << 20
)

func startChild(path string, arguments []string) (*child, error) {
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer outputEnd.Close()
	cmd := exec.Command(path, arguments...)
	cmd.Stdout, cmd.Stderr = outputEnd, outputEnd
	cmd.SysProcAttr = detached()
	c := &child{output: output, lines: bufio.NewScanner(output), exited: make(chan struct{})}
	c.lines.Buffer(nil, maxReply)
	started := make(chan error)
	go func() {
		// Linux signals the child when the thread that started it ends, so this
		// thread must last as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(c.exited)
		var err error
		c.input, err = cmd.StdinPipe()
		if err == nil {
			err = cmd.Start()
		}
		started <- err
		if err == nil {
			_ = cmd.Wait() // the reader sees the end of the output
		}
	}()
	if err := <-started; err != nil {
		_ = output.Close()
		return nil, err
	}
	c.process = cmd.Process
	return c, nil
}

// kill does not wait: the system may take a while to free a large process.
func (c *child) kill() {
	// Each of these fails only if it is too late to matter.
	select {
	case <-c.exited:
	default:
		_ = killGroup(c.process)
	}
	_ = c.input.Close()
	_ = c.output.Close()
}

// ask sends commands and returns what they print. After a failure, which is one
// of the Reasons, the child must be killed.
func (c *child) ask(ctx context.Context, commands string, patience time.Duration) (reply, failure string) {
	type answer struct{ reply, failure string }
	answered := make(chan answer, 1)
	go func() {
		// If the write fails the solver has died, and the read below gets its error message.
		_, _ = io.WriteString(c.input, commands+`(echo "`+endOfReply+"\")\n")
	}()
	go func() {
		reply, failure := c.read()
		answered <- answer{reply, failure}
	}()
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case a := <-answered:
		return a.reply, a.failure
	case <-timer.C:
		return "", ReasonTimeout
	case <-ctx.Done():
		return "", ReasonCancelled
	}
}

func (c *child) read() (reply, failure string) {
	var text strings.Builder
	for c.lines.Scan() {
		line := strings.TrimSpace(c.lines.Text())
		if strings.Trim(line, `"`) == endOfReply {
			return strings.TrimSpace(text.String()), ""
		}
		text.WriteString(line + "\n")
		if text.Len() > maxReply {
			return "", ReasonGarbage
		}
	}
	return text.String(), ReasonDied
}
