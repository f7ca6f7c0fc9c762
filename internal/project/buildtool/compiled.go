package buildtool

import (
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/project"
)

// Compiled returns the modules that have classes: all of them, or those at or below the working directory's project.
// It fails if there is none, or if the whole build is wanted and a module has sources but no classes.
// Otherwise it warns of such modules, and of classes that are older than their sources.
// A module whose dependencies cannot be resolved is left out, with a warning if it is wanted.
func (b *Build) Compiled(all bool, log *slog.Logger) (modules []Module, err error) {
	var uncompiled, stale []string
	var unresolved []error
	for _, m := range b.Modules {
		source, class := m.lastChanges()
		isWanted := all || b.Dir == b.Root || project.Within(m.Dir, b.Dir)
		switch {
		case m.unresolved != "":
			if isWanted {
				unresolved = append(unresolved, b.unresolved(m))
			}
		case class.IsZero() && !source.IsZero():
			uncompiled = append(uncompiled, m.Name)
		case !class.IsZero() && isWanted:
			modules = append(modules, m)
			if source.After(class) && !b.compiles {
				stale = append(stale, m.Name)
			}
		}
	}
	if len(modules) == 0 && len(unresolved) > 0 {
		return nil, unresolved[0]
	}
	for _, err := range unresolved {
		log.Warn(err.Error())
	}
	if len(modules) == 0 && len(uncompiled) == 0 {
		return nil, fmt.Errorf("the %s project in %s has no main classes or sources\n  run Clew in a module that has some", b.Name, b.Dir)
	}
	if len(uncompiled) > 0 && (len(modules) == 0 || !all && b.Dir == b.Root) {
		return nil, fmt.Errorf("not compiled: %s\n  run %s first", strings.Join(uncompiled, ", "), b.command(b.compile))
	} else if len(uncompiled) > 0 {
		log.Warn(fmt.Sprintf("not compiled: %s\nif the classes need those modules, run %s first", strings.Join(uncompiled, ", "), b.command(b.compile)))
	}
	if len(stale) > 0 {
		log.Warn(fmt.Sprintf("sources are newer than the classes in: %s\nif they have changed, run %s first", strings.Join(stale, ", "), b.command(b.compile)))
	}
	return modules, nil
}

func (b *Build) unresolved(m Module) error {
	return fmt.Errorf("%s cannot work out the classpath of %s\n| %s\n%s", b.Name, m.Name, shorten(m.unresolved), b.remedy(b.compileTests))
}

// lastChanges returns when a source and when a class of the module was last written.
func (m Module) lastChanges() (source, class time.Time) {
	return newest(m.Sources, ".java", ".kt", ".scala", ".groovy"), newest(m.Classes, ".class")
}

// newest returns when a file with one of the extensions was last changed, or zero if there is none.
func newest(dirs []string, extensions ...string) (latest time.Time) {
	for _, dir := range dirs {
		// What cannot be read is not there for the compiler either.
		_ = filepath.WalkDir(dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || !slices.Contains(extensions, filepath.Ext(file)) || strings.Contains(entry.Name(), "-info.") {
				return nil
			}
			if info, err := entry.Info(); err == nil && info.ModTime().After(latest) {
				latest = info.ModTime()
			}
			return nil
		})
	}
	return latest
}

// Caveats says where the JVMs on which Clew observes the modules' tests differ from those of the build.
func Caveats(modules []Module, log *slog.Logger) {
	var warnings, withheld []string
	for _, m := range modules {
		if warning := m.toolchain.warning; warning != "" && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
			log.Warn(warning)
		}
		withheld = append(withheld, m.jvm.withheld...)
	}
	if len(withheld) > 0 {
		slices.Sort(withheld)
		log.Info("left unset, since the build's own files do not spell out their values: " + strings.Join(slices.Compact(withheld), ", "))
	}
}
