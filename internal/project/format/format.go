// Package format makes the files that Clew has written pass a build's checks of layout and of licence headers.
//
// It has no formatter of its own. It runs the build's (tools.go, maven.go, gradle.go) or a command that the user has named
// (command.go), on those files and on no others. Where no formatter adds a header, it copies the one that the project's
// sources share (header.go).
//
// A formatter takes seconds to start, so it runs once for a module, after the last file is written. Until then each file
// has a mark on disk (pending.go), by which the next run finds it if this one is killed.
package format

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/project"
)

// A Style is how one module wants its files.
type Style struct {
	// Module gives the build's formatters, and the sources whose header is copied.
	Module project.Module
	// Command, if set, runs in place of the build's formatters.
	Command *Command
	// Header, if set, is used in place of the shared one. It is comments, or "" for none.
	Header *string

	// JDK compiles the extension that confines Maven's plugins.
	JDK classpath.JDK
	// Resident, if set, saves later runs the start of Maven.
	Resident *Resident
	Log      *slog.Logger
}

// MayApply reports whether [Style.Apply] could change a file. It reads none.
func (s Style) MayApply() bool {
	return s.Module.RunBuild != nil || s.Command != nil || s.Header != nil
}

// Apply gives Clew's own files their header and has them formatted, in place. It reports whether the module wants either.
// Even if it fails, each file is still Clew's own and has all its tests.
func (s Style) Apply(ctx context.Context, sources []*project.TestSource) (applies bool, err error) {
	if len(sources) == 0 {
		return false, nil
	}
	name, run := s.formatter()
	header := s.header()
	if run == nil && header == "" {
		return false, nil
	}
	var files []string
	for _, source := range sources {
		if err := source.Replace(source.WithHeader(header)); errors.Is(err, project.ErrOccupied) {
			continue // A person has just edited it.
		} else if err != nil {
			return true, err
		}
		files = append(files, project.RealPath(source.Path))
	}
	if run == nil || len(files) == 0 {
		return true, nil
	}

	s.Log.Info("formatting the new tests with " + name)
	failure := run(ctx, files)
	for _, source := range sources {
		if !slices.Contains(files, project.RealPath(source.Path)) {
			continue
		}
		err := adopt(source, failure == nil)
		if failure == nil {
			failure = err
		} else if !errors.Is(err, errDamaged) {
			failure = errors.Join(failure, err)
		}
	}
	if failure != nil {
		return true, fmt.Errorf("the tests are written, but %s did not format them, so the build may reject them\n%w\n"+
			"mend that and run Clew again, or set formatter in clew.toml: to a command, or to [] for none", name, failure)
	}
	return true, nil
}

// formatter returns what formats the module's files, or nil. The files are absolute.
func (s Style) formatter() (name string, run func(ctx context.Context, files []string) error) {
	if s.Command != nil {
		if len(s.Command.Args) == 0 {
			return "", nil
		}
		return s.Command.Args[0], s.Command.run
	}
	var names []string
	var plugins []mavenFormatter
	var tasks []gradleFormatter
	for _, f := range mavenFormatters {
		if slices.Contains(s.Module.Plugins, f.plugin) {
			names, plugins = append(names, f.name), append(plugins, f)
		}
	}
	for _, f := range gradleFormatters {
		if slices.Contains(s.Module.Tasks, f.check) {
			names, tasks = append(names, f.name), append(tasks, f)
		}
	}
	switch {
	case len(plugins) > 0:
		run = func(ctx context.Context, files []string) error { return s.runMaven(ctx, plugins, files) }
	case len(tasks) > 0:
		run = func(ctx context.Context, files []string) error { return s.runGradle(ctx, tasks, files) }
	}
	return strings.Join(names, ", "), run
}

var errDamaged = errors.New("it removed a test or Clew's notice, so the file was put back")

// adopt makes what a formatter has left of a file Clew's own again, or else puts the file back as it was.
// Some formatters change the code too, as by adding "final". That is believed only of one that has succeeded.
func adopt(before *project.TestSource, succeeded bool) error {
	after, subject := project.ReadTests(before.Path), before.Stamp().Subject
	switch {
	case after.Author == project.ByClew && after.Stamp().Checksum == before.Stamp().Checksum:
		return nil
	case succeeded && after.Stamp().Subject == subject && after.IsWhole() && slices.Equal(testsOf(after.File), testsOf(before.File)):
		return project.WriteFile(before.Path, []byte(after.Stamped(subject)))
	}
	if err := project.WriteFile(before.Path, []byte(before.Text)); err != nil {
		return err
	}
	return fmt.Errorf("%s: %w", before.Path, errDamaged)
}

// testsOf lists a file's tests in an order that sorting its members does not change.
func testsOf(file *testfile.File) (ids []string) {
	for _, test := range file.Tests {
		ids = append(ids, test.ID())
	}
	slices.Sort(ids)
	return ids
}

// runBuild runs the build tool. Its error ends with the tool's complaint, and not with advice on compiling.
func (s Style) runBuild(ctx context.Context, args ...string) ([]byte, error) {
	output, err := s.Module.RunBuild(ctx, args...)
	if err == nil {
		return output, nil
	}
	text := err.Error()
	if last := strings.LastIndex(text, "\n| "); last >= 0 {
		line, _, _ := strings.Cut(text[last+1:], "\n")
		return nil, errors.New(text[:last+1] + line)
	}
	return nil, err
}
