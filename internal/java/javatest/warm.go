package javatest

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

//go:embed Javac.java
var javacSource string

// A warmJavac is a JVM that compiles one set of sources after another.
type warmJavac struct {
	mu  sync.Mutex
	in  io.Writer
	out *bufio.Reader
}

// Warm returns the JDK with a javac that stays running until the test ends. That pays for a test that compiles
// many times, since most of a small compilation is javac's start.
func (j JDK) Warm(t testing.TB) JDK {
	t.Helper()
	classes := j.Compile(t, map[string]string{"Javac.java": javacSource})
	// As under javac's own launcher, the classpath that it compiles against is by default not the JVM's.
	java := exec.Command(j.Tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-Xlog:disable",
		"-Dapplication.home="+j.Home, "-cp", classes, "clew.javatest.Javac")
	java.Stderr = os.Stderr
	in, err := java.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := java.StdoutPipe()
	if err == nil {
		err = java.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = in.Close() // That ends it. If it ended earlier, a compilation has said so.
		_ = java.Wait()
	})
	j.warm = &warmJavac{in: in, out: bufio.NewReader(out)}
	return j
}

func (w *warmJavac) run(args []string) (messages string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, err := fmt.Fprintln(w.in, strings.Join(args, "\x00")); err != nil {
		return "", err
	}
	answer, err := w.out.ReadString('\n')
	code, messages, _ := strings.Cut(answer, "\x00")
	if err == nil && code != "0" {
		err = fmt.Errorf("exit status %s", code)
	}
	return strings.ReplaceAll(messages, "\x00", "\n"), err
}
