package buildtool

import (
	"path/filepath"
	"strconv"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/project"
)

// A Module is a module as its tool describes it.
type Module struct {
	project.Module
	// Shelf, if the caller sets it, may have the module's JARs open.
	Shelf *classpath.Shelf
	// script is its POM or its build script.
	script string
	// unresolved is the tool's complaint if it could not work out the classpath.
	unresolved string
	// noRepository says that Gradle has nowhere to fetch a dependency from.
	noRepository bool
	runner       runner
	filter       filter
	jvm          jvmSettings
	toolchain    toolchain
}

// parse reads a description. It ignores keys that it does not know, and empty values.
func parse(description string) (modules []Module) {
	m := new(Module)
	for line := range strings.Lines(description) {
		key, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if key == "module" {
			modules = append(modules, Module{})
			m = &modules[len(modules)-1]
		}
		if value != "" {
			m.set(key, value)
		}
	}
	return modules
}

func (m *Module) set(key, value string) {
	switch field := m.field(key).(type) {
	case *string:
		*field = value
	case *bool:
		*field = value == "true"
	case *[]string:
		*field = append(*field, value)
	case existing:
		if hasAny(value, ".") || filepath.Ext(value) == ".jar" {
			*field.paths = append(*field.paths, value)
		}
	}
	switch key {
	case "workdir":
		// The build may make the directory only when it runs the tests.
		m.WorkDir = m.Dir
		if hasAny(value, ".") {
			m.WorkDir = value
		}
	case "release":
		m.Release, _ = strconv.Atoi(strings.TrimPrefix(value, "1.")) // With 0, the version of the class files decides.
	}
}

// existing is a list that skips a missing directory: a build names those for resources and other languages even if it never makes them.
type existing struct{ paths *[]string }

// field returns where the value of a key goes, or nil.
func (m *Module) field(key string) any {
	return map[string]any{
		"module": &m.Name, "directory": &m.Dir, "script": &m.script, "tests": &m.Tests, "plugin": &m.Plugins, "task": &m.Tasks,
		"classes": existing{&m.Classes}, "sources": existing{&m.Sources}, "fixtures": existing{&m.Fixtures},
		"classpath": existing{&m.Classpath}, "runtime": existing{&m.Runtime}, "unresolved": &m.unresolved, "no-repository": &m.noRepository,
		"javac": &m.Javac, "patched": &m.Patched,
		"runner": &m.runner.name, "runner-version": &m.runner.version, "runner-dependency": &m.runner.dependencies,
		"include-engine": &m.runner.includedEngines, "exclude-engine": &m.runner.excludedEngines,
		"skipped": &m.filter.skipsAll, "include": &m.filter.includes, "exclude": &m.filter.excludes, "include-tag": &m.filter.tags,
		"include-name": &m.filter.includedNames, "exclude-name": &m.filter.excludedNames, "suite": &m.filter.suites,
		"jvm": &m.jvm.args, "variable": &m.jvm.variables, "withheld": &m.jvm.withheld,
		"java": &m.toolchain.java, "compiler-java": &m.toolchain.compilerJava, "no-toolchain": &m.toolchain.failure,
	}[key]
}
