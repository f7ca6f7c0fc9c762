package dse

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"clew/internal/dse/trace"
	"clew/internal/input/program"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/platform/spelling"
	"clew/internal/project"
)

// A javaProgram is what the interpreters of one launch share.
type javaProgram struct {
	launch   *trace.Launch
	path     *classpath.Path
	fallback *jvm.Fallback
}

func openProgram(launch *trace.Launch, log *slog.Logger) (*javaProgram, error) {
	jdk, err := classpath.FindJDK()
	if err != nil {
		return nil, err
	}
	path, err := classpath.Open(jdk, launch.Classpath)
	if err != nil {
		return nil, err
	}
	for _, warning := range path.Warnings() {
		log.Warn(warning)
	}
	return &javaProgram{launch, path, jvm.NewLoneFallback(jvm.Options{Path: path, Log: log})}, nil
}

func (p *javaProgram) interpreter() (*trace.Interpreter, error) {
	if _, err := p.path.Load(p.launch.Main); errors.Is(err, classpath.ErrNotFound) {
		return nil, project.Missing(p.path, classfile.JavaName(p.launch.Main))
	}
	return trace.NewInterpreter(p.launch, p.path, p.fallback)
}

func (p *javaProgram) close() {
	p.fallback.Close()
	_ = p.path.Close() // It was only read.
}

func warnUnread(launch *trace.Launch, log *slog.Logger) {
	for _, name := range launch.Unread {
		log.Warn(fmt.Sprintf("-D%s has no effect, and the program cannot read it%s", name, spelling.DidYouMean(spelling.Nearest(name, trace.LaunchProperties()))))
	}
}

// Exec runs a Java program once, on the launch's seeds, and prints its trace.
func Exec(ctx context.Context, launch *trace.Launch, out io.Writer, log *slog.Logger) error {
	warnUnread(launch, log)
	java, err := openProgram(launch, log)
	if err != nil {
		return err
	}
	defer java.close()
	interpreter, err := java.interpreter()
	if err != nil {
		return err
	}
	run, err := interpreter.Replay(ctx, launch)
	if err == nil {
		_, err = io.WriteString(out, run.String())
	}
	return err
}

// WriteStubs writes the sources of both Verifier classes under dir, and prints their paths. It replaces no other file.
func WriteStubs(dir string, out io.Writer) error {
	stubs := program.Stubs()
	for _, name := range slices.Sorted(maps.Keys(stubs)) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = project.WriteFile(path, []byte(stubs[name]))
		case err == nil && string(old) != stubs[name]:
			err = fmt.Errorf("%q exists, and is not this stub", path)
		}
		if err != nil {
			return fmt.Errorf("%w\nmove what is in the way, or choose another directory", err)
		}
		fmt.Fprintln(out, path)
	}
	return nil
}
