package format

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Command is a program that formats, in place, the files that follow its arguments. No shell reads them.
type Command struct {
	// Args start with the program. With none, nothing is formatted.
	Args []string
	// Dir is where it runs, and where a relative path to the program starts.
	Dir string
}

const (
	commandTimeout = 15 * time.Minute
	// maxArguments is in bytes. It keeps a command within the 32 KiB that Windows allows.
	maxArguments = 24 << 10
)

func (c *Command) run(ctx context.Context, files []string) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	for len(files) > 0 {
		n := 0
		for size := 0; n < len(files) && size < maxArguments; n++ {
			size += len(files[n]) + len(` ""`)
		}
		cmd := exec.CommandContext(ctx, c.Args[0], slices.Concat(c.Args[1:], files[:n])...)
		cmd.Dir, cmd.WaitDelay = c.Dir, time.Second
		output, err := cmd.CombinedOutput()
		if ctx.Err() != nil {
			return fmt.Errorf("no answer in %v", commandTimeout)
		} else if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // A daemon may keep the pipe open.
			return errors.New(strings.TrimSpace(err.Error() + "\n" + quote(output)))
		}
		files = files[n:]
	}
	return nil
}

// quote returns the first lines of a formatter's complaint.
func quote(output []byte) string {
	const maxLines, maxWidth = 8, 400
	var lines []string
	for line := range strings.Lines(string(output)) {
		if chars := []rune(strings.TrimSpace(line)); len(chars) > 0 && len(lines) < maxLines {
			lines = append(lines, "| "+string(chars[:min(len(chars), maxWidth)]))
		}
	}
	return strings.Join(lines, "\n")
}
