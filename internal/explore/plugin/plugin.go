// Package plugin runs search strategies and heuristics that are written in Java.
//
// A [Loader] finds a class in the user's JARs and registers it like any other strategy or heuristic. Its instances
// live in one JVM, the host, which starts on first use and serves the whole run. It is not the guarded JVM of the
// subject: plugins are the user's own code. The host's source and the API are embedded (java/, api.go).
//
// Each instance has a proxy here (strategy.go, heuristic.go), which copies targets and coverage to it. A round
// trip costs more than exploring a target, so calls that need no reply wait for one that does (protocol.go), and
// StrategyInstance.java takes several picks at once where that cannot change their order.
//
// The host watches each callback (Watchdog.java). One that throws, hangs or breaks its contract ends the host,
// and fails the search with the callback's stack trace.
package plugin

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/explore/searchconfig"
	"clew/internal/java/classpath"
	"clew/internal/platform/spelling"
	"clew/search"
)

// Options configure a [Loader].
type Options struct {
	Jars []string
	// Timeout limits one callback. Zero is no limit.
	Timeout time.Duration
	JDK     classpath.JDK
	Log     *slog.Logger
}

// A Loader makes instances of the classes in some JARs, for one search at a time.
type Loader struct {
	// Jars lists each JAR once.
	Jars []searchconfig.Plugin

	ctx  context.Context
	opts Options
	// classes maps a binary name to the JARs that define it.
	classes map[string][]string
	host    *host
}

// Open reads the JARs. The caller must call [Loader.Close].
func Open(ctx context.Context, opts Options) (*Loader, error) {
	l := &Loader{ctx: ctx, opts: opts, classes: map[string][]string{}}
	for _, path := range opts.Jars {
		if err := l.read(path); err != nil {
			return nil, err
		}
	}
	// Libraries overlap, often harmlessly, so only a class that the user names must be unique.
	for _, name := range slices.Sorted(maps.Keys(l.classes)) {
		if jars := l.classes[name]; len(jars) > 1 {
			opts.Log.Warn(fmt.Sprintf("the plugins %q and %q both define %s; the first one's classes are used", jars[0], jars[1], name))
			break
		}
	}
	return l, nil
}

func (l *Loader) read(path string) error {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the plugin %q does not exist\n  give each JAR a --plugin of its own", path)
	} else if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("the plugin %q is not a JAR\n  to pack a directory of classes, use: jar --create --file plugin.jar -C DIR .", path) //nolint:staticcheck,revive // The dot is an argument.
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the plugin: %w", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fmt.Errorf("the plugin %q is not a JAR, or is damaged: %w\n  build it again, with jar --create", path, err)
	}
	absolute, err := filepath.Abs(path)
	if err != nil || slices.ContainsFunc(l.Jars, func(jar searchconfig.Plugin) bool { return jar.Path == absolute }) {
		return err
	}
	l.Jars = append(l.Jars, searchconfig.Plugin{Path: absolute, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))})
	for _, file := range archive.File {
		// No class that can be named has a hyphen: this leaves out META-INF and module-info.
		if name, ok := strings.CutSuffix(file.Name, ".class"); ok && !strings.Contains(name, "-") {
			name = strings.ReplaceAll(name, "/", ".")
			l.classes[name] = append(l.classes[name], path)
		}
	}
	return nil
}

// Strategy registers the class of that name as a strategy.
func (l *Loader) Strategy(name string) (search.Registration[search.Strategy], error) {
	return search.Registration[search.Strategy]{Name: name, New: func(env search.Env) (search.Strategy, error) {
		in, err := l.create(name, roleStrategy, env)
		return &strategy{instance: in}, err
	}}, l.check("strategy", name)
}

// Heuristic registers the class of that name as a heuristic.
func (l *Loader) Heuristic(name string) (search.Registration[search.Heuristic], error) {
	return search.Registration[search.Heuristic]{Name: name, New: func(env search.Env) (search.Heuristic, error) {
		in, err := l.create(name, roleHeuristic, env)
		return &heuristic{instance: in}, err
	}}, l.check("heuristic", name)
}

func (l *Loader) check(kind, name string) error {
	switch jars := l.classes[name]; {
	case len(jars) == 1:
		return nil
	case len(jars) > 1:
		return fmt.Errorf("the plugins %q and %q both define %s\n  leave one of them out", jars[0], jars[1], name)
	}
	all := slices.Sorted(maps.Keys(l.classes))
	near := slices.DeleteFunc(slices.Clone(all), func(class string) bool {
		return !strings.HasSuffix("."+strings.ReplaceAll(class, "$", "."), "."+name)
	})
	if len(near) == 0 {
		near = spelling.Nearest(name, all)
	}
	return fmt.Errorf("unknown %s %q: it is not shipped, and no plugin has that class\n  give the class's qualified name; \"clew --help\" lists the shipped names%s",
		kind, name, spelling.DidYouMean(near))
}

// Close ends the JVM, if one was started.
func (l *Loader) Close() {
	if l.host != nil {
		l.host.end(errClosed)
	}
}
