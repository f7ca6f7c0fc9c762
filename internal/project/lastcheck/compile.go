package lastcheck

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/java/testfile"
	"clew/internal/jvm"
	"clew/internal/platform/usertext"
	"clew/internal/platform/wire"
	"clew/internal/project"
)

// compileLimit leaves javac time for thousands of tests on a busy machine.
const compileLimit = 10 * time.Minute

// compile returns a file's classes. If it has errors, it returns the tests at fault, and the imports and other members that must go too.
func (c *Checker) compile(ctx context.Context, file *testfile.File, author project.Author) (classes map[string][]byte, faults []Fault, broken []*testfile.Member, err error) {
	home, err := c.home()
	if err != nil {
		return nil, nil, nil, err
	}
	junit, junitDir, err := c.standIn(ctx, home, file.JUnit())
	if err != nil {
		return nil, nil, nil, err
	}
	work := filepath.Join(home, "work")
	source, out := filepath.Join(work, "sources", file.Class+".java"), filepath.Join(work, "classes")
	defer os.RemoveAll(work)
	// Clew writes ASCII, but an editor may add a byte order mark, and a licence may be in the project's own encoding.
	text := usertext.Decode([]byte(file.Text))
	if err := errors.Join(os.MkdirAll(out, 0o700), project.WriteFile(source, []byte(text))); err != nil {
		return nil, nil, nil, err
	}

	entries := c.Path.CompileEntries()
	if junit != nil {
		entries = append(entries, junitDir)
	}
	flags := slices.Concat(c.Module.Javac, []string{"-d", out, "-g", "-proc:none", "-Xmaxerrs", "1000000", "-Xmaxwarns", "1000000"})
	// Without a source path, javac would look for sources in every JAR. A person's test may use a helper that is not compiled yet.
	helpers := filepath.Dir(source)
	if author != project.ByClew {
		helpers, err = filepath.Abs(c.Module.Tests)
		if err != nil {
			return nil, nil, nil, err
		}
	}
	if c.Module.Patched == "" {
		flags = append(flags, "-sourcepath", helpers)
	}
	request := wire.Message(requestCompile).Text(source).Text(project.JoinPath(entries...)).Text(c.Module.Patched).Texts(flags)
	var outside error
	failed, blamed := false, map[*testfile.Member]bool{}
	err = c.worker.Ask(ctx, request, compileLimit, func(event *wire.Reader) time.Duration {
		line := event.Int()
		message := strings.Join(strings.Fields(strings.ReplaceAll(event.Text(), "\n", "; ")), " ")
		if line == noLine {
			outside = fmt.Errorf("%w: %s", ErrCannotCompile, message)
		}
		tests, shared := file.Blame(line)
		for _, test := range tests {
			if !blamed[test] {
				blamed[test], faults = true, append(faults, Fault{Test: test, Kind: DoesNotCompile, Reason: message, Line: line})
			}
		}
		if shared != nil {
			broken = append(broken, shared)
		}
		failed = true
		return compileLimit
	})
	err = errors.Join(err, outside)
	if err != nil || failed {
		return nil, faults, broken, err
	}
	classes, err = jvm.ReadFiles(os.DirFS(out))
	maps.Copy(classes, junit)
	return classes, nil, nil, err
}

// ErrCannotCompile is wrapped by the error for a compilation that fails for a cause outside the file, so that no test is to blame.
var ErrCannotCompile = errors.New("javac fails on something other than the tests")
