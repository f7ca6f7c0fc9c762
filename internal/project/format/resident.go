package format

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"clew/internal/jvm"
	"clew/internal/project"
)

// A Resident is a Maven that stays between runs, and formats files on request: it takes seconds to start, and a fraction
// of one to format. Gradle has a daemon for that. It serves one build, and must be closed when the POMs change.
//
// It is only a short cut. If it fails in any way, a Maven of its own does the work, and words the complaint.
type Resident struct {
	stop     func() // nil unless Maven is running
	requests io.Writer
	output   *bufio.Reader
	// unfit says that Maven did not get through its first request, so that there is no point in starting it again.
	unfit bool
}

// doneMark is the line with which java/Confine.java says that it has carried out a request.
const doneMark = "clew-format: done"

// format carries out the request in a file, and reports whether that went well. The resident may be nil.
func (r *Resident) format(ctx context.Context, m project.Module, extension []byte, request string) (output []byte, ok bool) {
	if r == nil || r.unfit {
		return nil, false
	}
	isFirst := r.stop == nil
	if isFirst && r.start(m, extension) != nil {
		r.unfit = true
		return nil, false
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, r.stop)()
	_, err := fmt.Fprintln(r.requests, request)
	for err == nil {
		var line string
		line, err = r.output.ReadString('\n')
		if strings.Contains(line, doneMark) {
			return output, true
		}
		output = append(output, line...)
	}
	r.Close()
	r.unfit = isFirst
	return nil, false
}

func (r *Resident) start(m project.Module, extension []byte) (err error) {
	dir, err := jvm.ScratchDir()
	if err != nil {
		return err
	}
	life, end := context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			end()
			_ = os.RemoveAll(dir) // A later run sweeps up what stays.
		}
	}()
	jar := filepath.Join(dir, "extension.jar")
	if err := project.WriteFile(jar, extension); err != nil {
		return err
	}
	cmd, err := m.BuildCommand(life, mavenArgs(jar, "-")...)
	if err != nil {
		return err
	}
	// Maven ends when this pipe closes, so it does not outlive a Clew that is killed.
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	r.requests, r.output = requests, bufio.NewReader(output)
	r.stop = sync.OnceFunc(func() {
		defer end()
		defer time.AfterFunc(time.Second, end).Stop()
		_, _, _ = requests.Close(), cmd.Wait(), os.RemoveAll(dir) // It has no more work, however it ends.
	})
	return nil
}

// Close ends Maven, if it is running. The next request starts it again.
func (r *Resident) Close() {
	if r.stop != nil {
		r.stop()
	}
	*r = Resident{}
}
