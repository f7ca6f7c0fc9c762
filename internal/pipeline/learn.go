package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"clew/internal/input/learn"
	"clew/internal/java/classpath"
	"clew/internal/project"
)

// lessons are what a module's own code teaches about its objects.
type lessons struct {
	// read learns from the code when the first class is searched. It is nil if the run does not learn.
	read func() *learn.Project
	// helpers is an entry of the module's classpath with the fixtures among its tests, or "".
	helpers string
}

// project returns nil if the run does not learn.
func (l lessons) project() *learn.Project {
	if l.read == nil {
		return nil
	}
	return l.read()
}

// findLessons sets m.lessons, and puts the fixtures among the module's tests on its classpath, so it must come before
// the JVMs start.
func (m *module) findLessons(ctx context.Context, targets []project.Target) {
	if !m.opts.isRealistic() {
		return
	}
	opened, own := m.path, m.findOwnTests(ctx, targets)
	// If the user's steering has put all the tests on the classpath, the fixtures are there already.
	if own.Helpers != "" && !m.opts.Steering.NamesCode() {
		m.path, m.lessons.helpers = opened.Prepend([]string{own.Helpers}), own.Helpers
	}
	m.lessons.read = sync.OnceValue(func() *learn.Project {
		began := time.Now()
		// A path of its own forgets the tests' classes once they are read.
		code := m.codeIn(opened, targets)
		code.Classes, code.Tests = opened.Prepend(own.Dirs), append(own.Classes, code.Tests...)
		code.Resources = m.resourceDirs(opened)
		learned := learn.Read(ctx, code)
		m.opts.Log.Debug("learned from the project", "main", len(code.Main), "tests", len(code.Tests), "time", time.Since(began))
		return learned
	})
}

// findOwnTests returns none if there is no build, or no room to compile them.
func (m *module) findOwnTests(ctx context.Context, targets []project.Target) (own project.Handwritten) {
	if m.OwnTests == "" {
		return own
	}
	if dir, err := m.run.session.scratchFor(m.OwnTests); err == nil {
		began := time.Now()
		own = m.FindHandwritten(ctx, m.path, targets, dir)
		m.opts.Log.Debug("found the project's tests", "classes", len(own.Classes), "time", time.Since(began))
	}
	return own
}

// codeIn lists the project's classes on a classpath: those in directories, and in JARs that are named as holding tests.
func (m *module) codeIn(path *classpath.Path, targets []project.Target) (code learn.Code) {
	for _, entry := range path.CompileEntries() {
		info, err := os.Stat(entry)
		isTestJar := strings.HasSuffix(entry, "-test-fixtures.jar") || strings.HasSuffix(entry, "-tests.jar")
		if err != nil || !info.IsDir() && !isTestJar || slices.Contains(m.Fixtures, entry) {
			continue
		}
		names := path.NamesIn(entry)
		hasTarget := slices.ContainsFunc(targets, func(t project.Target) bool {
			_, found := slices.BinarySearch(names, strings.ReplaceAll(t.Name, ".", "/"))
			return found
		})
		holdsTests := isTestJar || !hasTarget && slices.ContainsFunc(names, learn.IsTestName)
		var main []string
		for _, name := range names {
			switch {
			case !holdsTests && !learn.IsTestName(name):
				main = append(main, name)
			case !m.IsGeneratedTest(name): // To learn from those would keep later runs from settling.
				code.Tests = append(code.Tests, name)
			}
		}
		if hasTarget {
			code.Main = append(main, code.Main...)
		} else {
			code.Main = append(code.Main, main...)
		}
	}
	return code
}

// resourceDirs lists the directories of the resources of the module's tests and main code. One that holds a whole project
// has much else, which the guard keeps closed too.
func (m *module) resourceDirs(path *classpath.Path) []string {
	dirs := path.CompileEntries()
	if m.OwnTests != "" {
		dirs = slices.Insert(dirs, 0, filepath.Join(filepath.Dir(m.OwnTests), "resources"))
	}
	work, _ := filepath.Abs(m.WorkDir)
	return slices.DeleteFunc(dirs, func(dir string) bool {
		dir, _ = filepath.Abs(dir)
		below, err := filepath.Rel(dir, work)
		return err == nil && filepath.IsLocal(below)
	})
}

// withoutTests returns a view of the module's classes that does not list its tests and their helpers. So a test uses a
// helper only where the project's own do, and not as just another implementation of an interface.
func (m *module) withoutTests(classes classpath.Classes) classpath.Classes {
	if m.lessons.read == nil {
		return classes
	}
	return unlisted{classes, m.path.NamesIn(m.lessons.helpers)}
}

type unlisted struct {
	classpath.Classes
	helpers []string
}

func (w unlisted) Names() []string {
	return slices.DeleteFunc(w.Classes.Names(), func(name string) bool {
		_, found := slices.BinarySearch(w.helpers, name)
		return found || strings.Contains(name, "$") && learn.IsTestName(name)
	})
}
